extends Node
## A debug build's line to the editor. There is one, under the root, for all worlds.

const NAME := "FoemanDebugLink"


static func start(tree: SceneTree) -> void:
	if OS.is_debug_build() and not tree.has_meta(NAME):
		tree.set_meta(NAME, true)
		_add_to.call_deferred(tree.root)


static func _add_to(root: Node) -> void:
	var link := new()
	link.name = NAME
	root.add_child(link, false, INTERNAL_MODE_FRONT)


func _init() -> void:
	add_child(preload("monitors.gd").new())
