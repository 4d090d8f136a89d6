@tool
extends EditorProperty
## The drop-down of personalities, with a button that opens the chosen one.

signal edit_requested(path: String)
signal new_requested(node: Node)

const Casts := preload("casts.gd")

var choices := OptionButton.new()

var _edit := Button.new()


func _init() -> void:
	var row := HBoxContainer.new()
	choices.size_flags_horizontal = SIZE_EXPAND_FILL
	choices.fit_to_longest_item = false
	choices.clip_text = true
	choices.allow_reselect = true
	choices.auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	choices.get_popup().about_to_popup.connect(_update_property)
	choices.item_selected.connect(_choose)
	_edit.icon = EditorInterface.get_editor_theme().get_icon(&"Edit", &"EditorIcons")
	_edit.tooltip_text = "Edit this personality."
	_edit.flat = true
	_edit.pressed.connect(func() -> void: edit_requested.emit(_path()))
	row.add_child(choices)
	row.add_child(_edit)
	add_child(row)
	add_focusable(choices)


func _update_property() -> void:
	var current: String = get_edited_object().personality
	var reports := Casts.reports_for(get_edited_object())
	choices.clear()
	for report: Dictionary in reports:
		if reports.size() > 1:
			choices.add_separator(report.folder)
		for personality: String in report.names:
			_add(personality, personality)
	if _index_of(current) < 0:
		_add("%s (missing)" % current if current else "(none)", current)
	choices.select(_index_of(current))
	choices.add_separator()
	choices.add_item("New Personality...")
	_edit.disabled = _path().is_empty()


func _set_read_only(is_read_only: bool) -> void:
	choices.disabled = is_read_only


func _add(text: String, personality: String) -> void:
	choices.add_item(text)
	choices.set_item_metadata(choices.item_count - 1, personality)


func _index_of(personality: String) -> int:
	for index in choices.item_count:
		if choices.get_item_metadata(index) == personality:
			return index
	return -1


func _path() -> String:
	return Casts.report_for(get_edited_object()).paths.get(get_edited_object().personality, "")


func _choose(index: int) -> void:
	if index == choices.item_count - 1:
		new_requested.emit(get_edited_object())
	else:
		emit_changed(get_edited_property(), choices.get_item_metadata(index))
	_update_property.call_deferred()
