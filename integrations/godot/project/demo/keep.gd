extends Node2D
## The rules of the 2D demo: all that foeman leaves to the game.

const Bolt := preload("bolt.gd")
const Controls := preload("controls.gd")
const SPEED := 150.0
const TORCHLIGHT := 230.0
const EVERYTHING := 0b1111_1111

var _save := PackedByteArray()
var _news := ""

@onready var _world: FoemanWorld2D = $World
@onready var _hero: CharacterBody2D = $Hero
@onready var _player: FoemanPlayer = $Hero/Player


func _ready() -> void:
	_world.attacked.connect(_on_attacked)
	_world.bind_input("light", _light)
	_world.bind_behavior("heal", _heal)
	$Director.wave_started.connect(
		func(wave: String, _number: int) -> void: _news = "Here come the %s" % wave
	)
	$Director.waves_finished.connect(func() -> void: _news = "The keep is held")
	$Gate/Door.toggled.connect(func(is_open: bool) -> void: $Gate.visible = not is_open)
	_player.died.connect(func() -> void: _news = "You have fallen. R starts again")


func _physics_process(_delta: float) -> void:
	if _player.is_alive():
		_hero.velocity = Controls.direction() * SPEED
		_hero.move_and_slide()
		_hero.look_at(get_global_mouse_position())
	$Status.text = "Health %d    %s" % [_player.get_stat("health"), _news]


func _unhandled_input(event: InputEvent) -> void:
	if not event.is_pressed() or event.is_echo():
		return
	if event is InputEventMouseButton and event.button_index == MOUSE_BUTTON_LEFT:
		shoot(get_global_mouse_position())
	elif event is InputEventMouseButton and event.button_index == MOUSE_BUTTON_RIGHT:
		var near := _world.get_actors_near(get_global_mouse_position(), 30.0)
		$Why.text = near[0].why() if near and near[0] is FoemanAgent else ""
	elif event is InputEventKey:
		_on_key(event.physical_keycode)


func _draw() -> void:
	for torch: Node2D in $Torches.get_children():
		draw_circle(torch.position, TORCHLIGHT, Color(1.0, 0.7, 0.3, 0.06))
		draw_circle(torch.position, 4.0, Color.ORANGE)


func shoot(at: Vector2) -> void:
	if _player.is_alive():
		_loose(_player, _hero.position.direction_to(at) * 700.0, 20.0)
		_world.make_noise(_hero.position, 500.0, _player)


func _on_key(key: Key) -> void:
	match key:
		KEY_E:
			$Gate/Door.is_open = not $Gate/Door.is_open
		KEY_TAB:
			_world.debug_draw ^= EVERYTHING
		KEY_K:
			_save = _world.save()
			_news = "Saved"
		KEY_L when _save and _world.load_save(_save):
			_news = "Loaded"
		KEY_R:
			get_tree().reload_current_scene()
		KEY_4:
			get_tree().change_scene_to_file("res://demo/cliffs.tscn")
		KEY_3:
			get_tree().change_scene_to_file("res://demo/yard.tscn")


func _on_attacked(blow: Dictionary) -> void:
	if blow.has("shot"):
		_loose(blow.agent, blow.shot.velocity, blow.damage)
	else:
		blow.target.hurt(blow.damage, blow.agent)


func _loose(shooter: FoemanActor, velocity: Vector2, damage: float) -> void:
	var bolt := Bolt.new()
	bolt.position = shooter.get_feet()
	bolt.velocity = velocity
	bolt.damage = damage
	bolt.shooter = shooter
	add_child(bolt)


func _light(asked: Dictionary) -> float:
	for torch: Node2D in $Torches.get_children():
		if torch.position.distance_to(asked.target.get_feet()) < TORCHLIGHT:
			return 1.0
	return 0.0


func _heal(action: FoemanAction) -> void:
	if not await action.wait(1.0):
		return
	for ally: FoemanActor in _world.get_actors_near(
		action.agent.get_feet(), action.parameters.radius
	):
		if ally is FoemanAgent:
			var full: float = _world.cast.describe(ally.personality).stats.health
			ally.set_stat("health", minf(full, ally.get_stat("health") + action.parameters.amount))
