@tool
extends CodeEdit
## The text of one file, with colors, completion and its faulty lines marked.

const Casts := preload("../casts.gd")
const Hints := preload("hints.gd")

var path: String
var hints: Hints

## The file as it was last read or written.
var _on_disk := PackedByteArray()
var _saved_text := ""
var _uses_crlf := false


func _init(file: String) -> void:
	path = file
	gutters_draw_line_numbers = true
	highlight_current_line = true
	auto_brace_completion_enabled = true
	code_completion_enabled = true
	code_completion_prefixes = ['"', ".", "["]
	# Godot would put quotes round whatever is completed inside a string.
	delimiter_strings = []
	delimiter_comments = ["#"]
	indent_use_spaces = true
	size_flags_vertical = SIZE_EXPAND_FILL
	var font := EditorInterface.get_editor_theme().get_font(&"source", &"EditorFonts")
	add_theme_font_override(&"font", font)
	syntax_highlighter = _make_highlighter()
	reload()
	clear_undo_history()
	text_changed.connect(_on_text_changed)


func reload() -> void:
	_on_disk = FileAccess.get_file_as_bytes(path)
	var decoded: Variant = FoemanFiles.decode(_on_disk)
	# What cannot be decoded is not shown, so it must not be saved over.
	editable = decoded != null
	_uses_crlf = _on_disk.has("\r".unicode_at(0))
	var line := get_caret_line()
	text = decoded if editable else ""
	set_caret_line(line)
	_saved_text = text
	Casts.drafts.erase(path)


func is_unsaved() -> bool:
	return text != _saved_text


## Whether another program has written the file.
func is_stale() -> bool:
	return FileAccess.file_exists(path) and FileAccess.get_file_as_bytes(path) != _on_disk


func save() -> void:
	var bytes := (text.replace("\n", "\r\n") if _uses_crlf else text).to_utf8_buffer()
	var file := FileAccess.open(path, FileAccess.WRITE)
	if file == null or not file.store_buffer(bytes):
		push_error(
			"foeman: cannot write %s: %s" % [path, error_string(FileAccess.get_open_error())]
		)
		return
	file.close()
	_on_disk = bytes
	_saved_text = text
	Casts.drafts.erase(path)


func mark(problems: Array) -> void:
	for line in get_line_count():
		set_line_background_color(line, Color.TRANSPARENT)
	for problem: Dictionary in problems:
		if problem.file == path and problem.line > 0 and problem.line <= get_line_count():
			var color := &"error_color" if problem.is_error else &"warning_color"
			var theme := EditorInterface.get_editor_theme()
			set_line_background_color(
				problem.line - 1, Color(theme.get_color(color, &"Editor"), 0.25)
			)


func help() -> String:
	return hints.help_at(text, _caret_offset())


func _request_code_completion(_force: bool) -> void:
	var options := hints.options_at(text, _caret_offset())
	# Godot completes what follows the last dot, so an input is offered from there on.
	var typed := (
		RegEx.create_from_string(r"[\w.]*$").search(text.left(_caret_offset())).get_string()
	)
	var stem := typed.left(typed.rfind(".") + 1)
	var is_input := options.keys().any(func(it: String) -> bool: return "." in it)
	for option: String in options:
		if not is_input or option.begins_with(stem):
			var rest := option.trim_prefix(stem) if is_input else option
			# Arguments, and placeholders such as the NAME of `fact.NAME`, are left to be typed.
			var word := RegEx.create_from_string(r"^[^A-Z(]*").search(rest).get_string()
			add_code_completion_option(KIND_PLAIN_TEXT, rest, word, get_theme_color(&"font_color"))
	update_code_completion_options(true)


func _on_text_changed() -> void:
	if is_unsaved():
		Casts.drafts[path] = text
	else:
		Casts.drafts.erase(path)
	var typed := get_line(get_caret_line()).left(get_caret_column()).right(1)
	if has_focus() and is_unsaved() and (typed.is_valid_ascii_identifier() or typed == "."):
		var options := hints.options_at(text, _caret_offset())
		var word := (
			RegEx.create_from_string(r"[\w.]*$").search(text.left(_caret_offset())).get_string()
		)
		if not options.has(word) and not options.has(word.get_extension()):
			request_code_completion(true)


func _caret_offset() -> int:
	var offset := get_caret_column()
	for line in get_caret_line():
		offset += get_line(line).length() + 1
	return offset


static func _make_highlighter() -> CodeHighlighter:
	var color := func(name: String) -> Color:
		var setting := "text_editor/theme/highlighting/%s_color" % name
		return EditorInterface.get_editor_settings().get_setting(setting)
	var highlighter := CodeHighlighter.new()
	highlighter.number_color = color.call("number")
	highlighter.symbol_color = color.call("symbol")
	highlighter.function_color = color.call("text")
	highlighter.member_variable_color = color.call("text")
	highlighter.add_color_region('"', '"', color.call("string"))
	highlighter.add_color_region("'", "'", color.call("string"))
	highlighter.add_color_region("#", "", color.call("comment"), true)
	for word: String in ["true", "false"]:
		highlighter.add_keyword_color(word, color.call("keyword"))
	return highlighter
