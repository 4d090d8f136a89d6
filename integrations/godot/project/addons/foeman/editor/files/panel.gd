@tool
extends HSplitContainer
## The bottom panel: the files that the scene uses, the text of one, and the problems of all.

const Casts := preload("../casts.gd")
const Code := preload("code.gd")
const Hints := preload("hints.gd")
const NewDialog := preload("new_dialog.gd")
const Worlds := preload("../worlds.gd")

var files := ItemList.new()
var problems := ItemList.new()
var new_dialog := NewDialog.new()
var conflict := ConfirmationDialog.new()
## The file that is shown; null if there is none.
var code: Code

var _codes := {}
var _pages := VBoxContainer.new()
var _help := Label.new()
var _nodes := []
## The report of each listed file's cast, by the file's path.
var _reports := {}
var _problems := []
var _listed := 0
var _wants_personality: Node
var _in_conflict: Code


func _init() -> void:
	var scale := EditorInterface.get_editor_scale()
	custom_minimum_size.y = 280 * scale
	var buttons := HBoxContainer.new()
	_add_button(buttons, "New", &"Add", ask_for_personality.bind(null))
	_add_button(buttons, "Save", &"Save", save_all)
	var left := VBoxContainer.new()
	left.custom_minimum_size.x = 170 * scale
	files.size_flags_vertical = SIZE_EXPAND_FILL
	files.item_selected.connect(func(index: int) -> void: open(files.get_item_metadata(index)))
	left.add_child(buttons)
	left.add_child(files)
	add_child(left)
	var right := VBoxContainer.new()
	_pages.size_flags_vertical = SIZE_EXPAND_FILL
	_help.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	_help.mouse_filter = MOUSE_FILTER_PASS
	problems.item_selected.connect(_go_to_problem)
	problems.allow_reselect = true
	for control: Control in [_pages, _help, problems]:
		right.add_child(control)
	add_child(right)
	new_dialog.created.connect(_on_created)
	add_child(new_dialog)
	conflict.ok_button_text = "Overwrite It"
	conflict.add_button("Discard My Changes", false, "discard")
	conflict.confirmed.connect(func() -> void: _in_conflict.save())
	conflict.custom_action.connect(_discard_conflict.unbind(1))
	add_child(conflict)
	auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED


## Looks at the files that some nodes use. Gives a number that changes when any of them does.
func refresh(nodes: Array) -> int:
	_nodes = nodes
	for one: Code in _codes.values():
		if not one.is_unsaved() and one.is_stale():
			one.reload()
	var directors := nodes.filter(func(it: Node) -> bool: return it is FoemanDirector)
	var reports := _find_reports()
	var contents := reports.map(func(it: Dictionary) -> Dictionary: return it.files)
	_reports = {}
	for report: Dictionary in reports:
		for path: String in report.files:
			_reports[path] = report
	for director: FoemanDirector in directors:
		var path := ResourceUID.ensure_path(director.file)
		if FileAccess.file_exists(path):
			_reports[path] = Casts.report_for(director)
			contents.append([path, Casts.bytes_of(path), director.get_tree_string()])
	var version := [contents, Casts.drafts.keys()].hash()
	if version != _listed:
		_listed = version
		_problems = []
		for found: Array in reports.map(_problems_of) + directors.map(Casts.director_problems):
			_problems.append_array(
				found.filter(func(it: Dictionary) -> bool: return it not in _problems)
			)
		_list()
	return version


## Shows a file, with the caret at a line and a column that count from 1.
func open(path: String, line := 0, column := 1) -> void:
	if not FileAccess.file_exists(path) and not _codes.has(path):
		return
	if not _codes.has(path):
		_codes[path] = Code.new(path)
		_codes[path].caret_changed.connect(_show_help)
		_pages.add_child(_codes[path])
	code = _codes[path]
	for one: Code in _codes.values():
		one.visible = one == code
	code.hints = Hints.new(_kind_of(path), _reports.get(path, {}).get("cast"))
	if line > 0:
		code.set_caret_line(line - 1)
		code.set_caret_column(column - 1)
		code.grab_focus()
	_show_help()
	_list()


## Makes a personality, and gives it to [param node] unless that is null.
func ask_for_personality(node: Node) -> void:
	_wants_personality = node
	var report: Dictionary = _reports.get(code.path, {}) if code != null else {}
	if node != null or report.is_empty():
		report = Casts.report_for(node) if node != null else _find_reports()[0]
	new_dialog.ask(report)


func save_all() -> void:
	for one: Code in _codes.values():
		if one.is_unsaved() and one.is_stale():
			_in_conflict = one
			conflict.dialog_text = "Another program has changed %s." % one.path
			conflict.popup_centered()
		elif one.is_unsaved():
			one.save()


func _find_reports() -> Array:
	var reports := []
	var asked := {}
	for node: Variant in _nodes:
		if is_instance_valid(node) and not asked.has(Worlds.of(node)):
			asked[Worlds.of(node)] = true
			reports += Casts.reports_for(node)
	if reports.is_empty():
		for world: Dictionary in Worlds.in_project():
			reports.append(Casts.report(world.folder, world.meter))
	return reports if reports else [Casts.report(Worlds.DEFAULT_FOLDER, 1.0)]


func _kind_of(path: String) -> String:
	if path.get_file() == "_declarations.toml":
		return "declarations"
	return "personality" if _reports.get(path, {}).get("files", {path: 0}).has(path) else "director"


func _list() -> void:
	files.clear()
	var shown := {} if code == null else {code.path: true}
	for path: String in _reports.merged(Casts.drafts).merged(shown):
		var own := _problems.filter(func(it: Dictionary) -> bool: return it.file == path)
		var kind := "director" if _kind_of(path) == "director" else "agent"
		var icon: Texture2D = (
			_icon_of(own[0]) if own else load("res://addons/foeman/icons/%s.svg" % kind)
		)
		var index := files.add_item(
			path.get_file() + ("(*)" if Casts.drafts.has(path) else ""), icon
		)
		files.set_item_metadata(index, path)
		files.set_item_tooltip(index, path)
		if code != null and code.path == path:
			files.select(index)
	problems.clear()
	for problem: Dictionary in _problems:
		problems.add_item(Casts.describe(problem).trim_prefix("res://"), _icon_of(problem))
	problems.visible = not _problems.is_empty()
	problems.custom_minimum_size.y = (
		(mini(_problems.size(), 3) * 28 + 12) * EditorInterface.get_editor_scale()
	)
	if code != null:
		code.mark(_problems)
	else:
		_help.text = (
			"Choose a file, or press New." if _reports else "Press New to make a personality."
		)


func _show_help() -> void:
	_help.text = code.help()
	_help.tooltip_text = _help.text


func _go_to_problem(index: int) -> void:
	open(_problems[index].file, _problems[index].line, _problems[index].column)


func _discard_conflict() -> void:
	_in_conflict.reload()
	conflict.hide()


func _on_created(path: String) -> void:
	if is_instance_valid(_wants_personality):
		var history := EditorInterface.get_editor_undo_redo()
		history.create_action("Set personality", UndoRedo.MERGE_DISABLE, _wants_personality)
		history.add_do_property(_wants_personality, &"personality", path.get_file().get_basename())
		history.add_undo_property(
			_wants_personality, &"personality", _wants_personality.personality
		)
		history.commit_action()
	EditorInterface.get_resource_filesystem().scan_sources()
	open(path, 1)


func _add_button(row: Control, text: String, icon: StringName, action: Callable) -> void:
	var button := Button.new()
	button.text = text
	button.icon = EditorInterface.get_editor_theme().get_icon(icon, &"EditorIcons")
	button.pressed.connect(action)
	row.add_child(button)


static func _problems_of(report: Dictionary) -> Array:
	return report.problems


static func _icon_of(problem: Dictionary) -> Texture2D:
	var icon := &"StatusError" if problem.is_error else &"StatusWarning"
	return EditorInterface.get_editor_theme().get_icon(icon, &"EditorIcons")
