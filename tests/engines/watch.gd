# Plays each clip of plans.json in a node that has the manual's script, and writes what the node
# shows at each shot to seen.json. Godot must be run at a fixed 1000 frames a second.
extends SceneTree

var seen = {}
var due = {}
var now = 0

func _initialize():
    var file = File.new()
    file.open("res://plans.json", File.READ)
    for plan in parse_json(file.get_as_text()):
        seen[plan.name] = []
        for clip in plan.clips:
            var node = load("res://%s/hero.gd" % plan.name).new()
            node.set_meta("clip", clip.name)
            node.centered = plan.hasPivot
            root.add_child(node)
            for shot in clip.shots:
                var result = {}
                seen[plan.name].append(result)
                due[int(shot.ms)] = due.get(int(shot.ms), []) + [[node, result]]

func look(node, result):
    var clip = node.frames.get_meta("clips")[node.animation]
    result.step = clip.steps[clip.frame_steps[node.frame]]
    var texture = node.frames.get_frame(node.animation, node.frame)
    var at = texture.margin.position - (texture.get_size() / 2 if node.centered else Vector2.ZERO)
    var region = texture.region
    result.path = texture.atlas.resource_path
    result.region = [region.position.x, region.position.y, region.size.x, region.size.y]
    result.at = [at.x, at.y]

# This runs before the nodes are advanced, so they are `now` milliseconds old.
func _idle(_delta):
    for shot in due.get(now, []):
        look(shot[0], shot[1])
    due.erase(now)
    now += 1
    if due.empty():
        var file = File.new()
        file.open("res://seen.json", File.WRITE)
        file.store_string(to_json(seen))
        file.close()
        quit()
