@tool
extends "../editor_case.gd"


func test_every_node_that_a_game_adds_has_an_icon_and_runs_in_the_editor() -> void:
	await open("res://demo/keep.tscn")
	for entry in ProjectSettings.get_global_class_list():
		var script: Script = load(entry.path)
		var is_base: bool = entry["class"] in ["FoemanMember", "FoemanActor", "FoemanFixture"]
		if script.get_instance_base_type() == &"Node" and not is_base:
			check(entry.icon and load(entry.icon) is Texture2D, "%s has an icon" % entry["class"])
			check(script.is_tool(), "%s is a tool" % entry["class"])


func test_the_demo_has_no_warnings_and_looking_at_it_changes_nothing() -> void:
	for name: String in ["keep", "yard", "cliffs", "orc", "guard"]:
		var scene := await open("res://demo/%s.tscn" % name)
		var before := stored(scene)
		check(not plugin.overlay.nodes.is_empty(), name + " has nodes")
		for node: Node in plugin.overlay.nodes:
			same(warnings_of(node), "")
			if node is FoemanWorld:
				await select(node)
				same(node.core, null)
		same(stored(scene), before)


func test_mistakes_in_a_scene_are_warned_of() -> void:
	var keep := await open("res://demo/keep.tscn")
	var body := put(CharacterBody2D.new(), {}, keep)
	var orc := put(FoemanAgent2D.new(), {}, body)
	says(warnings_of(orc), "Choose a personality")
	orc.personality = "ork"
	says(warnings_of(orc), "`ork` is not in res://demo/cast")
	orc.personality = "orc"
	same(warnings_of(orc), "")
	says(warnings_of(put(FoemanDoor.new(), {}, body)), "needs a collision shape")
	put(CollisionShape2D.new(), {"shape": put_shape(CircleShape2D.new(), 30.0)}, body)
	says(warnings_of(orc), "it will snag")
	says(warnings_of(put(FoemanPlayer.new(), {}, body)), "already has an agent")
	says(warnings_of(put(FoemanAgent3D.new(), {}, body)), "must be a Node3D")
	says(warnings_of(put(FoemanAgent3D.new(), {}, put(Node3D.new(), {}, body))), "It is in 3D")
	says(warnings_of(put(FoemanPlatform.new(), {}, body)), "Set Route")
	says(warnings_of(put(FoemanHorde.new(), {}, body)), "must be a MultiMeshInstance")
	says(warnings_of(put(FoemanArea.new(), {}, body)), "Set Kind")
	var director := put(FoemanDirector.new(), {"file": "res://demo/keep.toml"}, body)
	says(warnings_of(director), "res://demo/keep.toml:2: ")
	var properties := {"cast_folder": "res://nowhere", "level_file": "res://nowhere.tmx"}
	var other := put(FoemanWorld2D.new(), properties, body)
	says(warnings_of(other), "res://nowhere has no personalities")
	says(warnings_of(other), "no level file")
	body.free()


func test_the_drop_down_offers_the_casts_of_the_projects_worlds() -> void:
	var orc := (await open("res://demo/orc.tscn")).get_node("Agent")
	await select(orc)
	var editors := EditorInterface.get_inspector().find_children("*", "EditorProperty", true, false)
	var choices: OptionButton = (
		editors.filter(func(it: Node) -> bool: return "choices" in it)[0].choices
	)
	var items := range(choices.item_count).map(choices.get_item_text)
	same(choices.text, "orc")
	check("shaman" in items and "hopper" in items, "those of 2D worlds are in %s" % [items])
	check("guard" not in items and "_declarations" not in items, "no others are in %s" % [items])
	choices.item_selected.emit(items.find("archer"))
	same(orc.personality, "archer")
	var history := EditorInterface.get_editor_undo_redo()
	history.get_history_undo_redo(history.get_object_history_id(orc)).undo()
	same(orc.personality, "orc")


func test_a_games_own_subclasses_are_served_without_being_tools() -> void:
	store("res://own/world.gd", "extends FoemanWorld2D")
	store("res://own/agent.gd", "extends FoemanAgent2D")
	var text := FileAccess.get_file_as_string("res://demo/cliffs.tscn")
	text = text.replace("addons/foeman/world/world_2d", "own/world")
	store("res://own/cliffs.tscn", text.replace("addons/foeman/actors/agent_2d", "own/agent"))
	var cliffs := await open("res://own/cliffs.tscn")
	await select(cliffs.get_node("World"))
	check(plugin.overlay.survey.has("jump"), "its ground is shown")
	await select(cliffs.get_node("Hopper/Agent"))
	same(plugin.overlay.gizmos.labels[0][1], "sight 1500")
	same(plugin.Casts.reports_for(cliffs.get_node("Hopper/Agent")).size(), 1)


func test_the_plugin_can_be_turned_off_and_on() -> void:
	await select((await open("res://demo/yard.tscn")).get_node("World"))
	var panel := plugin.panel
	EditorInterface.set_plugin_enabled("foeman", false)
	await get_tree().process_frame
	check(not is_instance_valid(panel), "the panel is gone")
	plugin = null
	EditorInterface.set_plugin_enabled("foeman", true)
	await select((await open("res://demo/yard.tscn")).get_node("Guard1"))
	same(plugin.overlay.gizmos.labels.size(), 2)


func stored(scene: Node) -> String:
	var packed := PackedScene.new()
	packed.pack(scene)
	var bundle: Dictionary = packed._bundled
	var text := str([bundle.names, bundle.nodes, bundle.variants])
	return RegEx.create_from_string(r"<PackedScene#.*?>").sub(text, "", true)
