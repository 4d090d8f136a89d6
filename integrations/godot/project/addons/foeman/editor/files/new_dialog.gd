@tool
extends ConfirmationDialog
## Asks for the name of a new personality and what it starts from, and writes its file.

signal created(path: String)

## Lengths are left to their defaults, which suit both metres and pixels.
const STARTER := """# The behavior with the highest score runs. Ctrl+Space lists what can be typed at the caret.

[stats]
health = 100

[senses]
field_of_view = 200

[weapons.sword]
damage = 10

[behaviors.attack]
type = "use_weapon"
weapon = "sword"
score = 0.6

[behaviors.search]
type = "search"
score = 0.3

[behaviors.stroll]
type = "wander"
score = 0.1
"""

var name_field := LineEdit.new()
var parents := OptionButton.new()

var _status := Label.new()
var _report := {}


func _init() -> void:
	title = "New Personality"
	ok_button_text = "Create"
	var column := VBoxContainer.new()
	name_field.placeholder_text = "Name"
	name_field.text_changed.connect(_check.unbind(1))
	for control: Control in [name_field, parents, _status]:
		column.add_child(control)
	add_child(column)
	register_text_enter(name_field)
	confirmed.connect(_create)


func ask(report: Dictionary) -> void:
	_report = report
	name_field.text = ""
	parents.clear()
	parents.add_item("Start as a simple fighter")
	for personality: String in report.names:
		parents.add_item("Extend " + personality)
	_check()
	popup_centered(Vector2(380, 0) * EditorInterface.get_editor_scale())
	name_field.grab_focus()


func _name() -> String:
	return name_field.text.strip_edges().trim_suffix(".toml")


func _path() -> String:
	return _report.folder.path_join(_name() + ".toml")


func _fault() -> String:
	if not _name().is_valid_filename() or _name().left(1) in [".", "_"]:
		return "Give it a name that a file can have."
	for taken: String in _report.paths:
		if taken.nocasecmp_to(_name()) == 0:
			return "The cast already has `%s`." % taken
	return "%s already exists." % _path() if FileAccess.file_exists(_path()) else ""


func _check() -> void:
	get_ok_button().disabled = not _fault().is_empty()
	_status.text = _fault() if _fault() else _path()


func _create() -> void:
	if _fault():
		return
	var text := STARTER
	if parents.selected > 0:
		text = "extends = %s\n" % JSON.stringify(parents.text.trim_prefix("Extend "))
	DirAccess.make_dir_recursive_absolute(_report.folder)
	var file := FileAccess.open(_path(), FileAccess.WRITE)
	if file == null:
		push_error(
			"foeman: cannot write %s: %s" % [_path(), error_string(FileAccess.get_open_error())]
		)
		return
	file.store_string(text)
	file.close()
	created.emit(_path())
