@tool
extends "../editor_case.gd"

var game := 0


func _exit_tree() -> void:
	if game > 0:
		OS.kill(game)


func test_the_tab_shows_the_mind_of_an_agent_in_a_running_game() -> void:
	await open("res://demo/yard.tscn")
	var arguments := ["--headless", "--quiet", "--path", ProjectSettings.globalize_path("res://")]
	arguments += ["--remote-debug", OS.get_environment("DEBUG_SERVER"), "res://demo/yard.tscn"]
	game = OS.create_process(OS.get_environment("GODOT"), arguments)
	var tab: Control = plugin.debugger.tabs[0]
	await soon("the game calls", func() -> bool: return tab.is_linked)
	var part: Node = tab
	while part is Control:
		part.show()
		part = part.get_parent()
	await soon("agents are listed", func() -> bool: return column(tab.agents, 0).size() == 5)
	same(column(tab.agents, 1), ["guard", "guard", "guard", "guard", "guard"])
	tab.agents.get_root().get_child(3).select(0)
	await soon("why is told", func() -> bool: return "Guard4 (guard)" in tab.mind.why.text)
	says(column(tab.mind.senses, 0)[0], "Hero: ")
	var stroll := column(tab.mind.scores, 0).find("stroll")
	check(absf(float(column(tab.mind.scores, 1)[stroll]) - 0.1) < 0.05, "it has its score")
	tab.mind.scores.get_root().get_child(stroll).select(0)
	await soon("why not is told", func() -> bool: return "`stroll`" in tab.mind.why.text.left(80))
	tab._picked = "/root/Yard/Guard2/Looks"
	tab.filter.text = "GUARD2"
	await soon("a node is picked", func() -> bool: return "Guard2 (guard)" in tab.mind.why.text)
	same(column(tab.agents, 0), ["Guard2"])


func column(tree: Tree, index: int) -> Array:
	return tree.get_root().get_children().map(
		func(it: TreeItem) -> String: return it.get_text(index)
	)
