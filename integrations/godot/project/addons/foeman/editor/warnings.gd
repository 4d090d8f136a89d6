@tool
extends RefCounted
## The configuration warnings of foeman's nodes.


static func of(node: Node) -> PackedStringArray:
	if node is FoemanAgent and node.personality.is_empty():
		return ["Choose a personality."]
	return []
