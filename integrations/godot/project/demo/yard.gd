extends Node3D
## The rules of the 3D demo: guards chase the hero up a ramp, and space throws them back.

const Controls := preload("controls.gd")
const SPEED := 5.0

@onready var _world: FoemanWorld3D = $World
@onready var _hero: CharacterBody3D = $Hero
@onready var _player: FoemanPlayer = $Hero/Player


func _ready() -> void:
	_world.attacked.connect(
		func(blow: Dictionary) -> void: blow.target.hurt(blow.damage, blow.agent)
	)
	for guard in _world.get_agents():
		guard.died.connect(guard.get_body().queue_free)
	_player.died.connect(get_tree().reload_current_scene, CONNECT_DEFERRED)


func _physics_process(delta: float) -> void:
	var run := Controls.direction() * SPEED
	_hero.velocity = Vector3(run.x, _hero.velocity.y + _hero.get_gravity().y * delta, run.y)
	_hero.move_and_slide()
	if _hero.position.y < -10.0:
		_player.kill()
	$Status.text = "Health %d" % _player.get_stat("health")


func _unhandled_key_input(event: InputEvent) -> void:
	if not event.is_pressed() or event.is_echo():
		return
	match event.physical_keycode:
		KEY_SPACE:
			_shove()
		KEY_TAB:
			_world.debug_draw ^= 0b1111_1111
		KEY_2:
			get_tree().change_scene_to_file("res://demo/keep.tscn")


func _shove() -> void:
	for actor in _world.get_actors_near(_player.get_feet(), 2.5):
		if actor is FoemanAgent:
			actor.knock_back(_player.get_feet().direction_to(actor.get_feet()) * 12.0)
			actor.hurt(25.0, _player, 0.6)
