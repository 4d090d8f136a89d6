extends RefCounted


## Where WASD or the arrow keys point.
static func direction() -> Vector2:
	var across := _held(KEY_D, KEY_RIGHT) - _held(KEY_A, KEY_LEFT)
	return Vector2(across, _held(KEY_S, KEY_DOWN) - _held(KEY_W, KEY_UP)).normalized()


static func _held(letter: Key, arrow: Key) -> float:
	return float(Input.is_physical_key_pressed(letter) or Input.is_physical_key_pressed(arrow))
