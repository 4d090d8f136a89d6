@tool
extends EditorDebuggerPlugin
## Gives each debugger session a Foeman tab, and passes it the running game's answers.

const Tab := preload("tab.gd")

## By session.
var tabs := {}


func _setup_session(session_id: int) -> void:
	tabs[session_id] = Tab.new(get_session(session_id))
	get_session(session_id).add_session_tab(tabs[session_id])


func _has_capture(capture: String) -> bool:
	return capture == "foeman"


func _capture(message: String, data: Array, session_id: int) -> bool:
	if message == "foeman:hello":
		tabs[session_id].is_linked = true
	else:
		tabs[session_id].show_answer(data[0])
	return true
