extends SceneTree
## Runs each `test_` method of each script in `cases`, or those whose name has the first argument.
## In the editor it runs those in `editor`.
##
## A test fails if a check fails, if it checks nothing, or if anything is logged that it did not
## expect: a script error, a refusal or a warning.

const Case := preload("case.gd")


class Complaints:
	extends Logger

	var heard: Array[String] = []

	func _log_error(
		_function: String,
		file: String,
		line: int,
		code: String,
		reason: String,
		_notify: bool,
		_kind: int,
		_traces: Array[ScriptBacktrace]
	) -> void:
		heard.append("%s%s (%s:%d)" % [code, reason, file, line])


func _initialize() -> void:
	_run.call_deferred()


func _run() -> void:
	var complaints := Complaints.new()
	OS.add_logger(complaints)
	var wanted := "".join(OS.get_cmdline_user_args())
	var folder := "res://tests/editor" if Engine.is_editor_hint() else "res://tests/cases"
	var counts := {"passed": 0, "failed": 0}
	for file in ResourceLoader.list_directory(folder):
		var script: GDScript = load(folder.path_join(file))
		if script == null or not script.can_instantiate():
			counts.failed += 1
			continue
		for method in script.get_script_method_list():
			var title: String = "%s/%s" % [file.get_basename(), method.name.trim_prefix("test_")]
			if method.name.begins_with("test_") and (wanted.is_empty() or wanted in title):
				var faults := await _play(script.new(), method.name, complaints)
				print("ok      " if faults.is_empty() else "FAILED  ", title)
				for fault in faults:
					print("        ", fault)
				counts["passed" if faults.is_empty() else "failed"] += 1
	print("{passed} passed, {failed} failed".format(counts))
	OS.remove_logger(complaints)
	quit(0 if counts.failed == 0 and counts.passed > 0 else 1)


func _play(case: Case, method: String, complaints: Complaints) -> Array[String]:
	case.complaints = complaints.heard
	root.add_child(case)
	await case.call(method)
	var faults := case.faults
	if case.checks == 0:
		faults.append("it checked nothing")
	case.queue_free()
	await process_frame
	await process_frame
	faults.append_array(complaints.heard)
	complaints.heard.clear()
	return faults
