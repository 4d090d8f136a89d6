@tool
extends "../editor_case.gd"

const Hints := preload("res://addons/foeman/editor/files/hints.gd")


func test_a_personality_is_made_edited_and_saved() -> void:
	var orc := (await open("res://demo/orc.tscn")).get_node("Agent")
	var panel := plugin.panel
	var file := "res://demo/cast/troll.toml"
	panel.ask_for_personality(orc)
	for refused: String in ["", "Orc", "../troll", "_troll"]:
		panel.new_dialog.name_field.text = refused
		panel.new_dialog.name_field.text_changed.emit(refused)
		check(panel.new_dialog.get_ok_button().disabled, "`%s` is refused" % refused)
	panel.new_dialog.name_field.text = "troll"
	panel.new_dialog.confirmed.emit()
	panel.new_dialog.hide()
	await select(orc)
	same(orc.personality, "troll")
	same(panel.code.path, file)
	same(warnings_of(orc), "")
	same(panel.problems.item_count, 0)

	await type("# é\n[senses]\nsihgt = 50\n")
	says(panel.problems.get_item_text(0), "demo/cast/troll.toml:3: ")
	says(panel.problems.get_item_text(0), "did you mean `sight`")
	says(warnings_of(orc), "troll.toml:3: ")
	check(panel.code.get_line_background_color(2).a > 0.0, "the line is marked")
	panel.open("res://demo/cast/orc.toml")
	panel.problems.item_selected.emit(0)
	same([panel.code.path, panel.code.get_caret_line()], [file, 2])

	await type("senses.sight = 50\n")
	same(plugin.overlay.gizmos.labels[0][1], "sight 50")
	says(plugin._get_unsaved_status(""), file)
	plugin._save_external_data()
	same(FileAccess.get_file_as_string(file), "senses.sight = 50\n")
	same(plugin._get_unsaved_status(""), "")
	orc.personality = "orc"
	DirAccess.remove_absolute(file)


func test_another_programs_changes_are_followed_and_never_lost() -> void:
	await open("res://demo/keep.tscn")
	var panel := plugin.panel
	var file := "res://demo/cast/imp.toml"
	store(file, "cost = 1\n")
	panel.open(file)
	store(file, "\uFEFFcost = 2\r\n")
	await settle()
	same(panel.code.text, "cost = 2\n")
	await type("cost = 3\n")
	panel.save_all()
	same(FileAccess.get_file_as_bytes(file), "cost = 3\r\n".to_utf8_buffer())
	await type("cost = 4\n")
	store(file, "cost = 5\n")
	await settle()
	panel.save_all()
	check(panel.conflict.visible, "it asks")
	same([panel.code.text, FileAccess.get_file_as_string(file)], ["cost = 4\n", "cost = 5\n"])
	panel.conflict.custom_action.emit(&"discard")
	same(panel.code.text, "cost = 5\n")
	DirAccess.remove_absolute(file)


func test_keys_types_and_inputs_are_offered_where_they_can_stand() -> void:
	var hints := Hints.new("personality", null)
	var cases := [
		["sen", "senses", "sight"],
		["[senses]\r\nsight = 3 # [body]\nfie", "field_of_view", "radius"],
		["[weapons.axe]\nprojectile = { speed = 3, ", "gravity", "damage"],
		["weapons.axe.ra", "range", "senses"],
		['[behaviors.a]\ntype = "wa', "wander", "score"],
		['[behaviors.a]\ntype = "wander"\n', "roam", "place_score"],
		['[behaviors.a]\ntype = "wander"\nscore = "', "target.distance", "roam"],
		['behaviors.a = { score = ["0.5", "target.d', "target.distance", "wander"],
		['[behaviors.a]\nscore = [\n"1",\n]\n', "cooldown", "target.distance"],
	]
	for case: Array in cases:
		var options := hints.options_at(case[0], case[0].length())
		check(options.has(case[1]) and not options.has(case[2]), "the options of %s" % [case])
	says(hints.help_at("[senses]\nsight = 3", 11), "sight: How far it sees. Default: 20 m.")
	check(Hints.new("director", null).options_at("[[waves]]\n", 10).has("spawn"), "a wave's keys")


func type(text: String) -> void:
	plugin.panel.code.select_all()
	plugin.panel.code.insert_text_at_caret(text)
	await settle()
