extends Node2D
## An arrow in flight. It hurts the first body that it meets.

var velocity: Vector2
var damage: float
var shooter: FoemanActor


func _physics_process(delta: float) -> void:
	var by := shooter if is_instance_valid(shooter) else null
	var ray := PhysicsRayQueryParameters2D.create(position, position + velocity * delta)
	ray.exclude = [by.get_body().get_rid()] if by != null else []
	var hit := get_world_2d().direct_space_state.intersect_ray(ray)
	position = ray.to
	if hit:
		var victim := FoemanActor.of(hit.collider)
		if victim != null:
			victim.hurt(damage, by, 0.2)
		queue_free()


func _draw() -> void:
	draw_line(Vector2.ZERO, -velocity.normalized() * 14.0, Color.WHEAT, 2.0, true)
