extends Node2D
## The rules of the platformer demo: enemies jump, climb, ride and fly after the hero.

const Controls := preload("controls.gd")
const SPEED := 220.0
const JUMP := 440.0
## Seconds between the times that the enemies are told where the hero is.
const SCENT := 1.0

var _next_scent := 0.0

@onready var _world: FoemanWorld2D = $World
@onready var _hero: CharacterBody2D = $Hero
@onready var _player: FoemanPlayer = $Hero/Player


func _ready() -> void:
	_world.attacked.connect(
		func(blow: Dictionary) -> void: blow.target.hurt(blow.damage, blow.agent)
	)
	for enemy in _world.get_agents():
		enemy.died.connect(enemy.get_body().queue_free)
	_player.died.connect(get_tree().reload_current_scene, CONNECT_DEFERRED)


func _physics_process(delta: float) -> void:
	var stick := Controls.direction().sign()
	_hero.velocity = Vector2(stick.x * SPEED, _hero.velocity.y + _hero.get_gravity().y * delta)
	if _is_in(&"foeman_ladder"):
		_hero.velocity.y = stick.y * SPEED
	if _hero.is_on_floor() and Input.is_physical_key_pressed(KEY_SPACE):
		_hero.velocity.y = -JUMP
	_stomp()
	_hero.move_and_slide()
	if _is_in(&"foeman_hazard"):
		_player.kill()
	if _world.get_time() >= _next_scent and _player.is_alive():
		_next_scent += SCENT
		for enemy in _world.get_agents():
			if enemy.is_alive():
				enemy.reveal(_player)
	$Status.text = "Health %d" % _player.get_stat("health")


func _unhandled_key_input(event: InputEvent) -> void:
	if not event.is_pressed() or event.is_echo():
		return
	match event.physical_keycode:
		KEY_TAB:
			_world.debug_draw ^= 0b1111_1111
		KEY_2:
			get_tree().change_scene_to_file("res://demo/keep.tscn")


func _is_in(mark: StringName) -> bool:
	var tiles: TileMapLayer = $Tiles
	var tile := tiles.get_cell_tile_data(tiles.local_to_map(_player.get_feet() + Vector2.UP))
	return tile != null and tile.get_custom_data(mark)


func _stomp() -> void:
	if _hero.is_on_floor() or _hero.velocity.y <= 0.0:
		return
	for actor in _world.get_actors_near(_player.get_feet() + Vector2.DOWN * 20.0, 18.0):
		if actor is FoemanAgent:
			actor.hurt(20.0, _player, 0.8)
			_hero.velocity.y = -0.7 * JUMP
