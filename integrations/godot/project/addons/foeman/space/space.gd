extends RefCounted
## All that differs between 2D and 3D. This class has what does not, and the others fill it in.

## Nodes in this group, and all below them, are no part of the level.
const IGNORED := &"foeman_ignore"
## A ray is cast again past at most so many agents and players.
const BODIES_PASSED := 16

var units_per_meter: float
var body_class: String


## The nodes below `root` that make up its fixed ground, and those that are left out whole.
static func sort_out(root: Node) -> Dictionary:
	var found := {"fixed": [], "left_out": []}
	var open: Array[Node] = [root]
	while not open.is_empty():
		var node: Node = open.pop_back()
		var children := node.get_children()
		if node != root and (node.is_in_group(IGNORED) or children.any(_takes_its_parent_out)):
			found.left_out.append(node)
		else:
			found.fixed.append(node)
			children.reverse()
			open.append_array(children)
	return found


static func _takes_its_parent_out(child: Node) -> bool:
	return child is FoemanActor or (child is FoemanFixture and child is not FoemanObject)


func is_body(node: Node) -> bool:
	return node.is_class(body_class)


## For FoemanGround's calls.
func options() -> Dictionary:
	return {"units_per_meter": units_per_meter}


## Gives their handles.
func add_links(core: FoemanCore, root: Node) -> Array:
	var added := []
	for link: Node in sort_out(root).fixed:
		if link.get_class().begins_with("NavigationLink") and link.enabled:
			var from: Variant = link.get_global_start_position()
			var to: Variant = link.get_global_end_position()
			var cost: float = link.enter_cost + link.travel_cost * from.distance_to(to)
			var kind: String = link.get_meta(&"foeman_kind", "")
			added.append(core.add_link(from, to, link.bidirectional, kind, cost))
	return added.filter(func(handle: int) -> bool: return handle != FoemanMember.NONE)


## What a physics ray strikes first, other than agents and players; empty if nothing.
func ray(from: Variant, to: Variant) -> Dictionary:
	var passed: Array[RID] = []
	for attempt in BODIES_PASSED:
		var hit := _intersect(from, to, passed)
		if hit.is_empty() or FoemanActor.of(hit.collider as Node) == null:
			return hit
		passed.append(hit.rid)
	return {}


## The ground of a branch; null after an error.
func ground(_root: Node, _source: FoemanWorld.LevelSource) -> FoemanGround:
	return null


## The triangles of a branch, if its ground is to be baked from them; otherwise null.
func faces(_root: Node, _source: FoemanWorld.LevelSource) -> Variant:
	return null


## Whether a node may be a part of the ground.
func is_scenery(node: Node) -> bool:
	var classes := ["StaticBody", "CollisionShape", "CollisionPolygon", "TileMap", "GridMap", "CSG"]
	return (classes + ["NavigationRegion"]).any(node.get_class().begins_with)


## Whether the ground of a branch has nothing of that branch's in it.
func is_bare(root: Node) -> bool:
	return not sort_out(root).fixed.any(is_scenery)


## The axis along which a body faces, unless it says otherwise.
func usual_forward() -> Variant:
	return null


## Whether the engine's physics can move this body.
func has_physics(_body: Node) -> bool:
	return false


## From a body's origin to the middle of its underside.
func sole_of(_body: Node) -> Variant:
	return null


## From a body's origin to the middle of its shapes.
func centre_of(body: Node) -> Variant:
	return sole_of(body)


## From a body's origin to the middle of its top.
func top_of(body: Node) -> Variant:
	return sole_of(body)


## How far a body's shapes reach to the side; 0 if it has none.
func radius_of(_body: Node) -> float:
	return 0.0


func height_of(_body: Node) -> float:
	return 0.0


## The corners of a path, a polygon or a body's shapes, or else the node's one position.
func outline_of(_node: Node) -> Array:
	return []


## `forward` is the axis along which it faces; null for the usual.
func facing_of(_body: Node, _forward: Variant = null) -> Variant:
	return null


func turn(_body: Node, _facing: Variant, _forward: Variant) -> void:
	pass


## A vector as it is seen from above.
func flat(vector: Variant) -> Vector2:
	return vector if vector is Vector2 else Vector2(vector.x, vector.z)


## An outline as it is seen from above.
func from_above(corners: Array) -> Array:
	return corners.map(flat)


## The lowest and the highest point of a node that has these corners, with foeman's Y up.
func heights_of(_node: Node, _corners: Array) -> Vector2:
	return Vector2(-INF, INF)


## The foot of a door with a convex outline: the line through its middle, along its longest side.
func door_in(corners: Array) -> Array:
	var middle: Variant = corners[0] * 0.0
	var along: Variant = middle
	for index in corners.size():
		middle += corners[index] / corners.size()
		var side: Variant = corners[index] - corners[index - 1]
		along = side if side.length() > along.length() else along
	along = along.normalized()
	var reaches := corners.map(func(corner: Variant) -> float: return along.dot(corner - middle))
	return [middle + along * reaches.min(), middle + along * reaches.max()]


func along_hop(from: Variant, to: Variant, share: float) -> Variant:
	return from.lerp(to, share)


## A body with no looks, and an agent in it.
func make_stand_in() -> Node:
	return null


## The node that does the debug drawing.
func make_canvas() -> Node:
	return null


func _intersect(_from: Variant, _to: Variant, _passed: Array[RID]) -> Dictionary:
	return {}
