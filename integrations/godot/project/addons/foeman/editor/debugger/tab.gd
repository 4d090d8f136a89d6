@tool
extends HSplitContainer
## The debugger's Foeman tab: a running game's agents, and the mind of the one that is selected.

const Mind := preload("mind.gd")
## Seconds between two questions to the game.
const INTERVAL := 0.25

## Whether the game has had a world, and so answers.
var is_linked := false
var agents := Tree.new()
var filter := LineEdit.new()
var mind := Mind.new()

var _session: EditorDebuggerSession
var _status := Label.new()
var _hold := CheckBox.new()
## The instance id of the selected agent's world, and its name there.
var _selected := []
## The path of a node that was picked in the remote scene tree.
var _picked := ""
var _is_filling := false


func _init(session: EditorDebuggerSession) -> void:
	_session = session
	name = "Foeman"
	var left := VBoxContainer.new()
	left.custom_minimum_size.x = 320 * EditorInterface.get_editor_scale()
	var row := HBoxContainer.new()
	filter.placeholder_text = "Filter Agents"
	filter.clear_button_enabled = true
	filter.size_flags_horizontal = SIZE_EXPAND_FILL
	_hold.text = "Hold"
	_hold.tooltip_text = "Keep what is shown while the game goes on."
	row.add_child(filter)
	row.add_child(_hold)
	Mind.set_columns(agents, ["Agent", "Personality", "Doing"])
	agents.hide_folding = true
	agents.item_selected.connect(_on_selected)
	_status.text = "Run a scene that has a world."
	_status.clip_text = true
	for control: Control in [row, agents, _status]:
		left.add_child(control)
	add_child(left)
	add_child(mind)
	var timer := Timer.new()
	timer.wait_time = INTERVAL
	timer.autostart = true
	timer.timeout.connect(_ask)
	add_child(timer)
	session.stopped.connect(_on_stopped)
	EditorInterface.get_inspector().edited_object_changed.connect(_follow_inspector)


func show_answer(answer: Dictionary) -> void:
	if _hold.button_pressed:
		return
	_selected = answer.selected if answer.was_picked or _selected.is_empty() else _selected
	_is_filling = true
	var items := Mind.resize(agents.get_root(), answer.rows.size())
	agents.deselect_all()
	for index in items.size():
		var row: Array = answer.rows[index]
		for column in 3:
			items[index].set_text(column, row[column])
		items[index].set_metadata(0, [row[3], row[0]])
		if [row[3], row[0]] == _selected:
			items[index].select(0)
	_is_filling = false
	var shown := "" if answer.count == items.size() else "The first %d of " % items.size()
	_status.text = "%s%d agents" % [shown, answer.count]
	if answer.selected == _selected and answer.mind != null:
		mind.show_mind(answer.mind)
	elif answer.selected == _selected and _selected:
		_status.text += "; %s is dead, asleep or gone" % _selected[1]


func _ask() -> void:
	if is_linked and is_visible_in_tree() and _session.is_active() and not _session.is_breaked():
		var question := {
			"filter": filter.text,
			"selected": _selected,
			"picked": _picked,
			"behavior": mind.behavior
		}
		_picked = ""
		_session.send_message("foeman:look", [question])


func _on_selected() -> void:
	if not _is_filling:
		_selected = agents.get_selected().get_metadata(0)
		_hold.button_pressed = false
		mind.behavior = ""
		_ask()


func _on_stopped() -> void:
	is_linked = false
	_selected = []
	_status.text = "The game has stopped."


func _follow_inspector() -> void:
	var object := EditorInterface.get_inspector().get_edited_object()
	if object != null and object.get_class().begins_with("EditorDebuggerRemoteObject"):
		var path: Variant = object.get("Node/path")
		_picked = str(path) if path != null else ""
