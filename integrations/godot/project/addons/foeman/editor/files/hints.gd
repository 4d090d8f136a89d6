@tool
extends RefCounted
## Says which keys and values can stand at a place in a TOML file, from the file's schema.

# A comment, a string that may be unfinished, a bare word, or any other mark.
var _tokens := RegEx.create_from_string(r"""#.*|"(?:[^"\\\n]|\\.)*"?|'[^'\n]*'?|[\w-]+|[^ \t]""")
var _schema := {}
var _words := {}


## [param kind] is `personality`, `director` or `declarations`.
func _init(kind: String, cast: FoemanCast) -> void:
	var hints: Dictionary = FoemanFiles.hints(kind, cast)
	_schema = hints.schema
	_words = hints.words


## What may be typed after the first [param caret] characters, each with its meaning.
func options_at(text: String, caret: int) -> Dictionary:
	var place := _scan(text.left(caret))
	var types: Dictionary = _scan(text).types
	var options := {}
	if place.last.begins_with("#"):
		return options
	if not place.is_value:
		var is_typing: bool = place.last.is_valid_ascii_identifier()
		var keys := _keys_in(_forms_at(place.path.slice(0, -1) if is_typing else place.path, types))
		for key: String in keys:
			options[key] = _meaning_of(keys[key])
		return options
	var forms := _forms_at(place.path, types)
	for form: Dictionary in forms:
		for choice: Variant in form.get("enum", [form.get("const")]):
			if choice is String:
				options[choice] = form.get("description", "")
	var is_formula := forms.any(
		func(it: Dictionary) -> bool: return "formula" in it.get("title", "")
	)
	return _words if is_formula and place.last.left(1) in ["'", '"'] else options


## The key that the caret is at or after, with its meaning and its default; empty if there is none.
func help_at(text: String, caret: int) -> String:
	while text.substr(caret, 1).is_valid_ascii_identifier():
		caret += 1
	var path: Array = _scan(text.left(caret)).path
	var keys := _keys_in(_forms_at(path.slice(0, -1), _scan(text).types))
	return "%s: %s" % [path[-1], _meaning_of(keys[path[-1]])] if path and keys.has(path[-1]) else ""


# Gives the `path` of keys at the end of a text, whether a value `is_value` there, the `last` token
# that touches the end, and the `types` that tables were given, by path.
func _scan(text: String) -> Dictionary:
	var place := {"path": [], "is_value": false, "last": "", "types": {}}
	var table := []
	# For each open bracket: its path, and whether it is an array's.
	var open := []
	var is_header := false
	for found in _tokens.search_all(text):
		var token := found.get_string()
		place.last = token if found.get_end() == text.length() else ""
		if token == "\n" and open.is_empty():
			table = place.path if is_header else table
			is_header = false
			place.merge({"path": table.duplicate(), "is_value": false}, true)
		elif token == "[" and not place.is_value:
			is_header = true
			place.path = []
		elif token == "[" or token == "{":
			open.append([place.path.duplicate(), token == "["])
			place.is_value = token == "["
		elif token in ["]", "}", ","] and open:
			var bracket: Array = open[-1] if token == "," else open.pop_back()
			place.merge(
				{"path": bracket[0].duplicate(), "is_value": bracket[1] or token != ","}, true
			)
		elif token == "=":
			place.is_value = true
		elif token[0] in ["'", '"'] or ("_" + token).replace("-", "_").is_valid_ascii_identifier():
			var word := token.lstrip("'\"").rstrip("'\"")
			if not place.is_value:
				place.path.append(word)
			elif place.path and place.path[-1] == "type":
				place.types[place.path.slice(0, -1)] = word
	return place


# Every schema that what is at a path may follow.
func _forms_at(path: Array, types: Dictionary) -> Array:
	var forms := _unfold(_schema, "")
	for depth in path.size():
		var inner := []
		var known := _keys_in(forms)
		var type: String = types.get(path.slice(0, depth + 1), "")
		if known.has(path[depth]):
			inner = _unfold(known[path[depth]], type)
		else:
			for form: Dictionary in forms:
				inner += _unfold(form.get("additionalProperties"), type)
		forms = inner
	return forms


func _unfold(schema: Variant, type: String) -> Array:
	if schema is not Dictionary:
		return []
	var forms := [schema]
	var tag: Variant = schema.get("if", {}).get("properties", {}).get("type", {}).get("const")
	for inner: Variant in (
		schema.get("anyOf", []) + schema.get("oneOf", []) + schema.get("allOf", [])
	):
		forms += _unfold(inner, type)
	if type and schema.has("then") and tag in [null, type]:
		forms[0] = _with_common_keys(schema)
		forms += _unfold(schema.then, type)
	return forms + _unfold(schema.get("items"), type)


# A table with a `type` lists the keys of every type, and only the common ones in its order.
static func _with_common_keys(schema: Dictionary) -> Dictionary:
	var common := {}
	for key: String in schema.get("properties", {}):
		if key in schema.propertyOrder or "r#" + key in schema.propertyOrder:
			common[key] = schema.properties[key]
	return schema.merged({"properties": common}, true)


static func _keys_in(forms: Array) -> Dictionary:
	var keys := {}
	for form: Dictionary in forms:
		var properties: Dictionary = form.get("properties", {})
		for key: String in properties:
			if properties[key] is Dictionary:
				keys[key] = properties[key]
	return keys


static func _meaning_of(key: Dictionary) -> String:
	var meaning: String = key.get("description", "").replace("\n", " ")
	meaning = RegEx.create_from_string(r"\[([^]]*)\]\([^)]*\)").sub(meaning, "$1", true)
	var default: Variant = key.get("default")
	if (default is float or default is int or default is bool) and "Default:" not in meaning:
		meaning += " Default: %s%s." % [str(default).trim_suffix(".0"), key.get("unit", "")]
	return meaning
