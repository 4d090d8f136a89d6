@tool
extends HSplitContainer
## One agent's scores, senses and reasons, side by side.

## The behavior that was clicked, for which "why not" is asked.
var behavior := ""
var scores := Tree.new()
var senses := Tree.new()
var why := RichTextLabel.new()

var _is_filling := false


## Makes a tree a table.
static func set_columns(tree: Tree, titles: Array) -> void:
	tree.columns = titles.size()
	tree.column_titles_visible = true
	tree.hide_root = true
	tree.select_mode = Tree.SELECT_ROW
	tree.size_flags_vertical = SIZE_EXPAND_FILL
	tree.scroll_horizontal_enabled = false
	tree.auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	for column in titles.size():
		tree.set_column_title(column, titles[column])
		tree.set_column_title_alignment(column, HORIZONTAL_ALIGNMENT_LEFT)
		tree.set_column_clip_content(column, true)
	tree.create_item()


## Gives an item so many children. Those that it has are kept, so that scrolling and folding are.
static func resize(parent: TreeItem, count: int) -> Array[TreeItem]:
	for extra in parent.get_children().slice(count):
		extra.free()
	for missing in count - parent.get_child_count():
		parent.create_child().collapsed = true
	return parent.get_children()


func _init() -> void:
	set_columns(scores, ["Option", "Score"])
	scores.item_selected.connect(_on_option_selected)
	scores.size_flags_horizontal = SIZE_EXPAND_FILL
	scores.set_column_expand_ratio(0, 3)
	scores.set_column_expand_ratio(1, 2)
	set_columns(senses, ["Senses", "Awareness", "Distance"])
	senses.hide_folding = true
	senses.set_column_expand_ratio(0, 2)
	why.selection_enabled = true
	why.size_flags_vertical = SIZE_EXPAND_FILL
	why.size_flags_stretch_ratio = 1.8
	var right := VSplitContainer.new()
	right.size_flags_horizontal = SIZE_EXPAND_FILL
	right.size_flags_stretch_ratio = 1.2
	right.add_child(senses)
	right.add_child(why)
	add_child(scores)
	add_child(right)


## [param mind] is what [method FoemanCore.mind_of] gives.
func show_mind(mind: Dictionary) -> void:
	_is_filling = true
	_show_scores(mind)
	_is_filling = false
	_show_senses(mind)
	var text: String = (mind.why_not + "\n" if mind.why_not else "") + mind.why
	if text != why.text:
		why.text = text


func _show_scores(mind: Dictionary) -> void:
	var options: Array = mind.options
	var best := 0.0
	for option: Dictionary in options:
		best = maxf(best, option.total)
	var items := resize(scores.get_root(), options.size())
	for index in items.size():
		var option: Dictionary = options[index]
		var item := items[index]
		var is_running: bool = option.behavior == mind.behavior and option.target == mind.target
		item.set_text(0, option.behavior + (" on %s" % option.target if option.target else ""))
		item.set_icon(0, get_theme_icon(&"Play", &"EditorIcons") if is_running else null)
		item.set_metadata(0, option.behavior)
		var rank: String = ", rank %d" % option.rank if option.rank != 0 else ""
		var score: String = (
			option.ruled_out if option.ruled_out else "%.2f%s" % [option.total, rank]
		)
		_set_bar(item, score, option.total / best if best > 0.0 and not option.ruled_out else 0.0)
		var factors := resize(item, option.factors.size())
		for nth in factors.size():
			_show_factor(factors[nth], option.factors[nth])


func _show_factor(item: TreeItem, factor: Dictionary) -> void:
	var inputs: Array = factor.inputs.map(
		func(it: Dictionary) -> String: return "%s = %s" % [it.input, _number(it.value)]
	)
	item.set_text(0, factor.formula)
	item.set_tooltip_text(0, "\n".join([factor.formula] + inputs))
	_set_bar(item, "%.2f" % factor.value, factor.value)


func _show_senses(mind: Dictionary) -> void:
	var rows := []
	var sighted := {}
	for it: Dictionary in mind.sightings:
		sighted[it.target] = true
		var sight: String = it.unseen.replace("_", " ") if it.unseen else "in sight"
		rows.append(["%s: %s" % [it.target, sight], it.state, it.awareness, it.distance, it.why])
	for it: Dictionary in mind.knew:
		if not sighted.has(it.agent):
			var sight := "in sight" if it.visible else "lost" if it.lost else "remembered"
			rows.append(["%s: %s" % [it.agent, sight], "sure", 1.0, it.distance, ""])
	for it: Dictionary in mind.disturbances:
		var cause: String = it.cause if it.cause is String else it.cause.keys()[0]
		var age := "%s, %.1f s ago" % [cause, mind.time - it.time]
		rows.append([age, "to look into", it.weight, null, ""])
	var items := resize(senses.get_root(), rows.size())
	for index in items.size():
		items[index].set_text(0, rows[index][0])
		_set_bar(items[index], rows[index][1], rows[index][2])
		items[index].set_text(2, "" if rows[index][3] == null else _number(rows[index][3]))
		items[index].set_tooltip_text(0, rows[index][4])


func _set_bar(item: TreeItem, text: String, share: float) -> void:
	if item.get_cell_mode(1) != TreeItem.CELL_MODE_CUSTOM:
		item.set_cell_mode(1, TreeItem.CELL_MODE_CUSTOM)
		item.set_custom_draw_callback(1, _draw_bar)
	item.set_text(1, text)
	item.set_metadata(1, clampf(share, 0.0, 1.0))


func _draw_bar(item: TreeItem, cell: Rect2) -> void:
	var bar := Rect2(cell.position, cell.size * Vector2(item.get_metadata(1), 1.0))
	var color := Color(get_theme_color(&"accent_color", &"Editor"), 0.3)
	item.get_tree().draw_rect(bar.grow_individual(0, -2, 0, -2), color)


func _on_option_selected() -> void:
	var item := scores.get_selected()
	if not _is_filling and item.get_parent() == scores.get_root():
		behavior = item.get_metadata(0)
		why.scroll_to_line(0)


static func _number(value: Variant) -> String:
	return "never" if value == null else String.num(value, 2).trim_suffix(".0")
