extends CharacterBody2D
## The looks of the hero or an enemy: a disc with a nose, a ring of health, and a swing.

const RADIUS := 12.0

@export var color := Color.WHITE

var _full_health := 0.0
var _swing_until := 0.0

@onready var actor := FoemanActor.of(self)


func _ready() -> void:
	if actor is FoemanAgent:
		actor.wound_up.connect(_on_wound_up)


func _process(_delta: float) -> void:
	# Asked of the world in each frame, so that it is right after a load too.
	$Shape.disabled = not actor.is_alive()
	queue_redraw()


func _draw() -> void:
	if not actor.is_alive():
		draw_circle(Vector2.ZERO, RADIUS, Color(color, 0.2))
		return
	var health := actor.get_stat("health")
	_full_health = maxf(_full_health, health)
	var is_swinging := actor.world.get_time() < _swing_until
	draw_circle(Vector2.ZERO, RADIUS - 3.0, color, true, -1.0, true)
	draw_line(
		Vector2.ZERO, Vector2.RIGHT * RADIUS * (2.0 if is_swinging else 1.3), Color.WHITE, 2.0, true
	)
	draw_arc(
		Vector2.ZERO, RADIUS, 0.0, TAU * health / _full_health, 24, color.lightened(0.4), 1.5, true
	)


func _on_wound_up(_target: FoemanActor, _weapon: String, seconds: float) -> void:
	_swing_until = actor.world.get_time() + seconds
