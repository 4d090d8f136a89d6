@tool
extends EditorInspectorPlugin
## Shows a node's personality as a drop-down, and puts a button under a director's file.

signal edit_requested(path: String)
signal new_requested(node: Node)

const Picker := preload("picker.gd")


func _can_handle(object: Object) -> bool:
	return object is FoemanMember


func _parse_property(
	object: Object,
	_type: Variant.Type,
	name: String,
	_hint: PropertyHint,
	_hint_text: String,
	_usage: int,
	_wide: bool
) -> bool:
	if name == "personality":
		var picker := Picker.new()
		picker.edit_requested.connect(edit_requested.emit)
		picker.new_requested.connect(new_requested.emit)
		add_property_editor(name, picker)
		return true
	if name == "file" and object is FoemanDirector:
		var button := Button.new()
		button.text = "Edit the File"
		button.pressed.connect(
			func() -> void: edit_requested.emit(ResourceUID.ensure_path(object.file))
		)
		add_property_editor(name, button, true)
	return false
