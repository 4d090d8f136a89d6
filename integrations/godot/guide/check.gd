extends SceneTree
## Builds the first scene of docs/godot.md round that page's own files, and plays it.


func _initialize() -> void:
	var game := Node2D.new()
	game.set_script(load("res://game.gd"))
	_add(game, "World", FoemanWorld2D.new())
	_add_body(game, "Wall", StaticBody2D.new(), RectangleShape2D.new(), Vector2(400, 300))
	var hero := _add_body(
		game, "Hero", CharacterBody2D.new(), CircleShape2D.new(), Vector2(200, 200)
	)
	var orc := _add_body(game, "Orc", CharacterBody2D.new(), CircleShape2D.new(), Vector2(600, 300))
	var player: FoemanPlayer = _add(hero, "Player", FoemanPlayer.new())
	_add(orc, "Agent", FoemanAgent2D.new()).personality = "orc"
	root.add_child(game)
	await create_timer(8.0).timeout
	quit(0 if player.is_in_world() and player.get_stat("health") < 100.0 else 1)


func _add(parent: Node, name: String, node: Node) -> Node:
	node.name = name
	parent.add_child(node)
	return node


func _add_body(parent: Node, name: String, body: Node2D, shape: Shape2D, at: Vector2) -> Node:
	body.position = at
	_add(body, "Shape", CollisionShape2D.new()).shape = shape
	return _add(parent, name, body)
