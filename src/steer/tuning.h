// Every tuned number of movement under orders, with its unit and its reason. Changing one changes results.
//
// Many are relative, so that they suit a kind of any size:
//   radii   the hull's half diagonal
//   nodes   the spacing of the kind's cost grid, which is about 0.7 hull widths
//   rooms   the distance over which a hull turns: its radius plus that of its tightest circle
//   work    about 10 ns of a search; it is counted, never timed
#ifndef JN_TUNING_H
#define JN_TUNING_H

// ---- Clearances, in metres. Each is below the one before, so that what one layer allows the next can use.

/// A gap is always open if it leaves this much on each side of a hull.
#define JN_PROMISED_SPARE 0.15F
/// A node is open with this much. It leaves room for rounding its place.
#define JN_NODE_SPARE 0.11F
/// A link between nodes, or a leg of a route, is open with this much. A chord dips towards a corner.
#define JN_LINK_SPARE 0.07F
/// A trajectory never comes nearer to an edge. Tracking errs by less.
#define JN_LEAST_CLEARANCE 0.05F
/// How much of JN_LEAST_CLEARANCE a sweep may miss between two poses of a turn.
#define JN_SWEEP_ERROR 0.015F
/// Lengths and angles below this are rounding.
#define JN_GEOMETRY_TOLERANCE 0.002F
/// In metres: a trajectory that keeps this far from edges is as good as any.
#define JN_AMPLE_CLEARANCE 0.7F
/// In nodes: the cap on JN_AMPLE_CLEARANCE, for a small hull.
#define JN_AMPLE_CLEARANCE_NODES 0.4F

/// The room that a wheel's middle keeps from closed ground, where the hull may overhang that ground.
#define JN_TYRE_MARGIN 0.1F
/// In radii: how near to a tight goal the hull may overhang closed ground.
#define JN_OVERHANG_RADII 3.0F

// ---- Free space

/// In widths of the narrowest gap that is open. Below 1/√2, a chain of nodes runs through that gap at any angle to the
/// grid.
#define JN_NODE_SPACING 0.7F
/// Length over width. A longer walker is swept as a box, since a disc of its width would not hold it.
#define JN_ROUNDEST_WALKER 1.2F
/// The most of the map's cells along a node's spacing that are looked at singly. It bounds a tile's cost on a fine map.
#define JN_GROUND_CELLS_A_NODE 16.0F
/// The share of a kind's steepest grade that rough ground may have. The wheels feel it a little differently at each
/// heading.
#define JN_GRADE_MARGIN 0.93F
/// A face that is this many times steeper than a kind can climb is a step.
#define JN_SHEER_GRADES 3.0F
/// The share of their usual rise that wheels get up at a step.
#define JN_SHEER_RISE_SHARE 0.5F
/// In nodes: the furthest that a node moves away from edges. Further off, it would stand for another place.
#define JN_FARTHEST_NODE_SHIFT 1.5F
/// The sine of half a corner's angle. A node in a sharper one is in a gap, and moving along that gains nothing.
#define JN_LEAST_OPENING 0.2F
/// The extra cost of the steepest ground, as a share of the level's. A unit climbs such ground at under half its speed.
#define JN_SLOPE_COST 1.2F
/// The extra cost of a place with no room to spare, which fades to 0 over so many nodes. Routes then prefer wide streets.
#define JN_TIGHTNESS_COST 0.8F
#define JN_ROOMY_NODES 2.0F
enum {
    /// The most nodes of border that one portal stands for. Fewer give truer costs, and a slower search.
    JN_PORTAL_STRETCH = 16,
    /// Tiles that stay cached. They cover 4 km square for a walker.
    JN_CACHED_TILES = 49152,
    /// Further tiles that stay cached for each unit under orders.
    JN_CACHED_TILES_A_UNIT = 12,
    JN_WORKING_TILES = 256, ///< So many tiles stay whatever the game's limit, or a search would build each again and again.
    JN_MOST_LEDGER_PAGES = 4096, ///< With more, the ledger starts afresh, since the cache has dropped most of those tiles.
};
/// A share of cost for each half node off a stretch's middle, so that slight differences in slope do not move its portal.
#define JN_PORTAL_CENTRING 0.005F
/// The pitch at which jn_find_free_spot() tries places, in hull widths.
#define JN_FREE_SPOT_WIDTHS 0.3F

// ---- Bridges

/// In metres: the room that a route leaves between a hull at rest and a deck above it.
#define JN_HEADROOM 0.05F
/// In metres: by how much a driven hull may be too tall for a deck. Both margins allow for the ground between samples.
#define JN_HEADROOM_GIVE 0.3F
/// In nodes: the length of the slices in which a deck is found too low, and the steps in which its rails are traced. No
/// hull fits through a gap of one step.
#define JN_DECK_SLICE_NODES 0.5F
#define JN_RAIL_SAMPLE_NODES 0.125F
/// Samples across a slice. They are a node apart, up to this many.
#define JN_MOST_DECK_SAMPLES 64.0F
/// A deck is a roof over a hull if its underside is above this share of the hull's height, and it is within so many radii
/// and metres. That covers the hull, the piece of trajectory that it is on, and the margins of right of way.
#define JN_ROOF_HEIGHT_SHARE 0.75F
#define JN_ROOF_RADII 2.0F
#define JN_ROOF_MARGIN 2.0F
/// In metres: how far apart the centres of two hulls can be that touch. A hull further than that from a roof has no storey.
#define JN_STOREY_MARGIN 10.0F
/// In metres: how far above a deck its rails stop a hull.
#define JN_RAIL_HEIGHT 1.0F
enum {
    JN_STOREY_WORK = 15, ///< What is charged for finding the storey at one place.
    JN_PLATE_SIDES = 12, ///< Of the half circle that a route keeps inside. They cut off under 1% of its radius.
    JN_STAIR_NODES = 8,  ///< The side of the squares that each have one place to change layers.
    JN_STAIR_WORK = 300, ///< What is charged for finding the stairs in a tile.
};

// ---- Routes

/// A straight line that costs at most this times the least possible is taken without a search.
#define JN_STRAIGHT_ENOUGH 1.25F
/// Weights of the A* heuristics. Above 1 a way may cost that much more than the best, and is found far sooner.
#define JN_PORTAL_HEURISTIC_WEIGHT 1.1F
#define JN_HASTY_HEURISTIC_WEIGHT 1.6F
/// JN_PORTAL_HEURISTIC_WEIGHT grows by this factor, each time that the search has grown by half.
#define JN_REWEIGHTING 1.2F
/// The portals' heuristic weight grows by this factor once, when the search turns coarse on a map that has no surfaces.
#define JN_COARSE_REWEIGHTING 1.4F
/// A straight line may cost this times the way that it replaces. It is low, so that routes keep to roads.
#define JN_PULL_TOLERANCE 1.01F
/// A straight way across a tile counts as this times as dear, so that no route keeps a corner only because a portal is
/// there.
#define JN_CROSSING_SLACK 1.03F
/// In nodes: how far apart the places on a way across a tile are at which a route may have a corner.
#define JN_PATH_STRIDE_NODES 4.0F
/// A corner is cut off if that saves so many nodes of length. Each try cuts this share of what the last one did.
#define JN_LEAST_CHAMFER_GAIN 0.15F
#define JN_CHAMFER_SHRINKING 0.6F
/// In metres. A goal this near to a place where the hull's width fits counts as reachable, since a unit stops within a
/// metre. Two places whose distances from a goal differ by less count as equally near.
#define JN_GOAL_SLACK 0.6F
/// Metres from the goal that a metre nearer the start is worth. It only breaks ties.
#define JN_START_PREFERENCE 0.001F
/// The factor on the cost inside a closure, and a closure's least radius in nodes. A detour of some 500 nodes is preferred.
#define JN_CLOSURE_COST 128.0F
#define JN_CLOSURE_NODES 2.0F
/// A share of the hull's half width. A known route still serves while its legs have this clearance.
#define JN_LEG_WIDTH_SHARE 0.8F
enum {
    /// Abstract nodes before the heuristic's weight first grows. A search of a few square kilometres stays below it.
    JN_FIRST_REWEIGHTING = 6144,
    /// Past so many nodes, a search crosses each region only from where it first enters. Its way is then about 1% longer.
    JN_FINE_SEARCH_NODES = 256,
    JN_FARTHEST_ESCAPE = 48, ///< In nodes: how far a unit on closed ground looks for open ground.
    /// In points of a path: the first leg that is tried, which is about a tile's, and the longest that is pulled at once.
    JN_FIRST_PULL = 16,
    JN_LONGEST_LEG = 512,
    /// Bends that one order may find too tight before it gives up.
    JN_MOST_CLOSURES = 12,
    /// The poses of a manoeuvre after which a search tries a route round the bend, and the most bends that it does so for.
    JN_STEPS_BEFORE_BYPASS = 200,
    JN_MOST_BYPASSES = 6,
    /// Routes that a group keeps for its members to join: one for each of a few kinds, or sides of an obstacle.
    JN_SHARED_ROUTES = 4,
};
/// In rooms: how much longer a route round a tight bend may be. Shunting through the bend takes about as long as that.
#define JN_BYPASS_ROOMS 15.0F
/// In radii: how near a detour has to come to the line that it gets back to. That point may lie inside a building.
#define JN_DETOUR_RADII 8.0F
/// The share of a detour that a trajectory is planned for. A line may run a quarter past its horizon.
#define JN_DETOUR_SHARE 0.79F
/// In horizons: a line is never longer.
#define JN_LONGEST_LINE 1.4F
/// In nodes, beyond the group's own extent: how far off a shared route a member may be, and still join it.
#define JN_JOINING_NODES 16.0F

// ---- Waypoints

/// In nodes: the spacing of waypoints near edges, which puts one in any gate.
#define JN_WAYPOINT_NODES 0.7F
/// The spacing of waypoints in the open: so many rooms, but at least so many nodes.
#define JN_OPEN_STRIDE_ROOMS 1.0F
#define JN_OPEN_STRIDE_NODES 6.0F
/// Metres away from an edge for each metre from the start or the end, so that the line has no kink there.
#define JN_EASING_SLOPE 0.5F
/// A bend of over 35 degrees within a room also gets a pose further in.
#define JN_SHARP_BEND_COSINE 0.82F
/// In radii. It keeps the searches of a unit that can hardly steer from covering the whole map.
#define JN_WIDEST_TURNING_ROOM 12.0F

/// Metres of clearance that a metre nearer the goal is worth, where the hull has little room there.
#define JN_BERTH_NEARNESS 0.15F
/// The poses that are tried at a tight goal: headings in a half turn, and places around the goal. They miss by under 0.15 m
/// or so.
enum { JN_BERTH_HEADINGS = 32, JN_BERTH_RINGS = 3, JN_BERTH_SPOKES = 12 };
/// In radians: the most that each of the three arcs into a berth turns. Together they stay under a quarter circle, beyond
/// which the hull would gain no more room from the wall.
#define JN_SHARPEST_APPROACH 0.5F
/// The halvings of JN_SHARPEST_APPROACH that are tried. The last still lets a truck come within 0.15 m of a wall.
enum { JN_APPROACH_HALVINGS = 6 };

// ---- Trajectories. A cost counts metres of plain ground at full speed.

/// The tightest circle and the fastest turn that are planned, over the unit's own. The rest is left for correcting errors.
#define JN_STEERING_RESERVE 1.04F
#define JN_TURN_RATE_SHARE 0.88F
/// In radians a second. Faster turns would be over between two thoughts.
#define JN_FASTEST_PLANNED_TURN 7.0F
/// A unit whose turning is scaled to less is planned for as if it had this much.
#define JN_LEAST_TURN_SCALE 0.01F
/// The sideways acceleration that a vehicle is comfortable with, in metres a second squared.
#define JN_CORNERING 4.5F
/// Shares of a unit's braking: for planned stops, and the most that a new trajectory may count on.
#define JN_EASY_BRAKING 0.6F
#define JN_HARD_BRAKING 0.8F
/// The weight of the heuristic. Above 1, the search takes the furthest shot first and leaves a solved bend behind.
#define JN_TRAJECTORY_HEURISTIC_WEIGHT 1.3F
/// The cost of a metre in reverse. A three-point turn then beats reversing for more than some 50 m.
#define JN_REVERSE_COST 2.5F
/// In rooms: the cost of stopping to change gear, and of a radian on the spot.
#define JN_GEAR_CHANGE_COST 0.4F
#define JN_PIVOT_COST 1.2F
/// The share of the time lost in a bend that counts, and the most that a metre of it costs. Wide bends are then preferred.
#define JN_SLOWING_COST 0.5F
#define JN_DEAREST_BEND 2.0F
/// In rooms: the cost of turning about the other way than the rest of a group, whose arcs it would then cross.
#define JN_WRONG_ABOUT_COST 1.2F
/// The extra cost of a metre further into a group that has no way on. Backing out is then cheaper.
#define JN_PRESSING_ON_COST 4.0F
/// The heuristic's cost for a radian of turning, in radii of the tightest circle.
#define JN_TURNING_ESTIMATE 1.4F
/// The cost of passing an edge with no clearance: so many rooms, and this share of the length.
#define JN_GRAZING_COST 1.0F
#define JN_GRAZING_SHARE 0.3F
/// In a narrow place, this share of the room to spare counts as enough clearance.
#define JN_FAIR_SHARE_OF_SPARE 0.6F
/// The cost of each metre by which a trajectory ends short of its end.
#define JN_SHORTFALL_COST 1.5F
/// In metres: how far off its goal a unit may stop where its hull hardly fits. That costs so many rooms more than getting
/// there.
#define JN_FARTHEST_MISS 0.85F
#define JN_MISS_COST 3.0F
/// In radii: how near to the end of a route that falls short will do. A hull cannot put its centre against a wall.
#define JN_SHORTFALL_RADII 1.3F
/// In rooms: the tightest arc of a unit that could also turn on the spot.
#define JN_PIVOTING_RADIUS 1.0F
/// Each radius that a shot tries is this times the one before.
#define JN_RADIUS_RATIO 2.5F
/// In radians. A shot that turns further is a loop, which a manoeuvre in two gears does better.
#define JN_MOST_TURN_IN_SHOT 4.0F
/// Shots go round bends for so many rooms. Beyond, the waypoints' way must be within this factor of the straight line.
#define JN_SHOT_ROOMS 4.0F
#define JN_STRAIGHT_STRETCH 1.004F
/// In rooms: how far a shot may cut a corner of the game's own line.
#define JN_LINE_TOLERANCE_ROOMS 0.25F
/// In rooms: the end of a trajectory that is dropped, since it only shows that there is a way on.
#define JN_OVERLAP_ROOMS 2.0F
/// In nodes: the longest part of a straight sweep, and the distance between samples of the ground's cost.
#define JN_SWEEP_NODES 8.0F
#define JN_COST_SAMPLE_NODES 2.0F
/// Within so many radii of its start, a hull may stay as near to an edge as it starts, and so many metres nearer a soft
/// one.
#define JN_ALLOWANCE_RADII 2.0F
#define JN_SOFT_ALLOWANCE 0.1F
enum {
    JN_SHOT_RADII = 3,   ///< The radii that a shot tries.
    JN_MOST_AIMS = 64,   ///< The waypoints that one pose shoots at.
    JN_SHOTS_A_STEP = 2, ///< The waypoints that a pose of a manoeuvre shoots at. Such poses are many.
};

// ---- Following a lead

/// In rooms: how far off the lead's trajectory may be. From further, a straight way to it could leave the route.
#define JN_FARTHEST_LEAD_ROOMS 4.0F
/// A curve onto that trajectory may be this times as long as the way to it and along it. A longer one is a loop.
#define JN_LONGEST_JOIN 1.1F
/// In rooms: the end of its way that a vehicle plans for itself, so that it can swing into its own goal.
#define JN_OWN_APPROACH_ROOMS 4.0F
enum {
    JN_JOINING_TRIES = 9, ///< The places at which it tries to join. The last is about 11 rooms on.
    JN_JOINING_WORK = 20, ///< What is charged for each try, and for each piece that is looked at.
};

// ---- Manoeuvres

/// In rooms: what a search loses by starting a manoeuvre, so that it first tries all shots nearby.
#define JN_MANOEUVRE_COST 0.5F
/// In rooms: what manoeuvres lose against shots with each step. A dearer way that is at hand then ends a long search for a
/// better one.
#define JN_MANOEUVRE_IMPATIENCE 0.006F
/// In rooms: how far from the furthest waypoint reached a manoeuvre may lead.
#define JN_TROUBLE_ZONE_ROOMS 4.0F
/// In radians: the turn of a step at full lock.
#define JN_STEP_TURN 0.26F
/// In radii: the least length of a step.
#define JN_STEP_RADII 0.4F
/// In radians: the turn of a step on the spot.
#define JN_PIVOT_STEP 0.4F
/// Poses count as the same within this share of a step, and this many radians. A step thus always leaves its cell.
#define JN_CELL_STEPS 0.6F
#define JN_CELL_TURN 0.17F
/// What steps and cells are divided by, at each level. A finer one is tried only when a coarser has failed.
#define JN_MANOEUVRE_FINENESS \
    { 1, 2.5F, 6 }
/// A step that is cut to less than this share is dropped.
#define JN_SHORTEST_STEP 0.12F
/// A turn that is cut to less than this share, though straight on is free, is tried again with its curvature so divided.
#define JN_EASING_BELOW 0.5F
#define JN_EASING_RATIO 2.5F
/// In metres: where a stroke stops before an edge, if it started with twice as much.
#define JN_MANOEUVRE_CLEARANCE 0.25F
/// A share of a step's length, for each new turn of the wheel. It keeps manoeuvres from weaving.
#define JN_STEERING_COST 0.2F
enum {
    JN_MANOEUVRE_LEVELS = 3,
    JN_EASINGS = 5, ///< Ever gentler turns that are tried. The last lets a truck pull away from 0.1 m beside a wall.
    /// Poses tried in one place at the first level, which is ample for a turn in a street. Each finer one gets so many
    /// more.
    JN_MOST_MANOEUVRE_STEPS = 12000,
    /// Poses tried in one place for a disc, which never shunts, and on a line of the game's own, which may well be blocked.
    JN_MOST_SIDESTEPS = 300,
};

// ---- Trailers. A length is a trailer's, from the eye of its drawbar to its axle. A bend is the angle at a coupling.

/// In radians: the bend at which a trailer is folded, unless the hulls touch sooner; and the least that this can be.
#define JN_WIDEST_FOLD 1.4F
#define JN_NARROWEST_FOLD 0.3F
/// The share of the folding bend that a trailer has on its rig's tightest circle.
#define JN_STEADY_FOLD_SHARE 0.8F
/// A rig's tightest circle is found by growing its leader's by this factor, until the trailers can follow.
#define JN_CIRCLE_GROWTH 1.05F
/// The share of the folding bend that a trajectory may reach. The rest is left for errors.
#define JN_PLANNED_FOLD_SHARE 0.9F
/// In radians: a smaller bend counts as none on a straight line, and so many are the most that one chord stands for.
#define JN_STRAIGHT_BEND 0.004F
#define JN_CHORD_TURN 0.08F
/// In metres: what a trailer keeps from edges beyond the usual, since it sways when its tractor corrects. That grows
/// with the bend, up to so many radians, so a straight rig fits any gap that its width does.
#define JN_TRAILER_SWAY 0.12F
#define JN_SWAYING_BEND 0.15F
/// In lengths: the shortest and the longest stride of a trailer's sweep. In between it is this times its clearance.
#define JN_SHORTEST_TRAILER_STRIDE 0.15F
#define JN_LONGEST_TRAILER_STRIDE 0.6F
#define JN_TRAILER_STRIDE_CLEARANCES 4.0F
/// In radians: bends within this count as the same in a manoeuvre, at the first level.
#define JN_CELL_BEND 0.3F
/// Searches start from bends that are rounded to so many parts of a radian, so that swaying does not start them anew.
#define JN_BEND_PARTS 256.0F
/// In lengths: the first stroke that stands for a trailer in a bend. Strokes are twice as long after so many lengths.
#define JN_TRAILER_STROKE 0.7F
#define JN_TRAILER_STROKE_DOUBLING 8.0F

/// The share of its tightest planned curvature that a rig backs with. It needs the rest to hold its bend.
#define JN_BACKING_LOCK 0.85F
/// The bend that a rig backs round a curve with, over the bend that JN_BACKING_LOCK could no longer straighten.
#define JN_HELD_BEND_SHARE 0.55F
/// In lengths: a stroke in reverse. An error in the bend grows by e over each length.
#define JN_BACKING_STROKE 0.5F
/// How far ahead a backing rig aims, over the distance from its leader to its trailer's axle. Less makes it weave.
#define JN_BACKING_LOOK 1.3F
/// In radians: how far off a waypoint's heading a backing rig may pass the waypoint.
#define JN_BACKING_HEADING 0.3F
/// The rate at which the tracker takes out a backing rig's errors, over the rate at which they would grow.
#define JN_BACKING_SETTLING 0.8F
/// In radians: the most that the tracker bends a backing rig to take out an error.
#define JN_BACKING_CORRECTION 0.15F
/// In radians: the error in the bend at which a backing rig is off its trajectory.
#define JN_TRACKING_BEND 0.25F
enum { JN_BACKING_TRIES = 3 }; ///< Tries at backing to a goal. Each aims off by as much as the last one missed.
/// In lengths a second: the fastest that a rig backs. An error in its bend then grows by under a tenth between thoughts.
#define JN_BACKING_LENGTHS 0.7F
/// Of a tractor's tilt: up to 45 degrees, a trailer is hung so that it lies as flat. Beyond, that height would run away.
#define JN_LEAST_HITCH_COSINE 0.7F
/// In lengths: a hitch that is further from a drawbar's eye has jumped, and the trailer is put in line behind it.
#define JN_HITCH_JUMP_LENGTHS 2.0F
/// In metres: a driven rig stops with a trailer this near to an obstacle, since swaying may take it a little further.
#define JN_TRAILER_GUARD 0.01F
/// In metres: a trailer that is deeper in an obstacle was put there by the game, and is pulled out without regard.
#define JN_TRAILER_CAUGHT 0.15F

// ---- Planning

enum {
    /// The work of searches in a second of the game, and more for each unit under orders: 1 ms in a step of 1/60 s.
    JN_WORK_A_SECOND = 6000000,
    JN_WORK_A_UNIT_SECOND = 2000,
    JN_PLEA_WORK_A_UNIT_SECOND = 200, ///< The part of JN_WORK_A_UNIT_SECOND that pleas may have.
    /// A request's first turn. Most trips across a town fit into it.
    JN_SHORT_TURN_WORK = 100000,
    /// A search round queues gets this many turns at once, since it cannot go on in a later step.
    JN_BUSY_TURNS = 2,
    /// In a large army a turn is longer: a step's budget, divided by this.
    JN_SHORT_TURNS_A_STEP = 4,
    /// While more requests than this wait, routes are searched in haste, since a quick start then beats the best way.
    JN_BACKLOG = 1000,
    /// Each later turn is this many doublings longer, so starting anew wastes a third at most.
    JN_TURN_DOUBLINGS = 2,
    /// What is charged for a request, and for one that waits for its group.
    JN_REQUEST_WORK = 100,
    JN_WAITING_WORK = 10,
    /// The work of building a tile: any tile; one with something near it, and with edges; each edge, closed cell and deck.
    JN_TILE_WORK = 500,
    JN_TILE_NODES_WORK = 400,
    JN_TILE_DETAIL_WORK = 2000,
    JN_TILE_EDGE_WORK = 25,
    JN_CLOSED_CELL_WORK = 8,
    JN_DECK_WORK = 15000,
    JN_MOST_TILE_WORK = 10000000,
    /// The work of a flood's visit to a region, of a tile's cost field, and of each row that is swept for that.
    JN_FLOOD_WORK = 30,
    JN_FIELD_WORK = 150,
    JN_FIELD_ROW_WORK = 6,
    /// A long search that is outdated starts anew. Its share of a step doubles each time that has happened so often, so
    /// that it ends.
    JN_RESTARTS_A_DOUBLING = 4,
    /// The work of the costs across a tile where vehicles queue. Their own searches have mostly worked those out.
    JN_BUSY_CROSSING_WORK = 30,
    /// The changes of one step are gathered in a box for each sector of the map. A unit near any box checks its trajectory.
    JN_SECTORS_A_SIDE = 4,
    JN_THOUGHTS_A_SECOND = 10,
    /// In thoughts: between looks at the line back to the trajectory, and between searches for a way that may have opened.
    JN_TICKS_A_LOOK = 4,
    JN_TICKS_A_RETRY = 32,
    JN_TICKS_A_QUEUED_LOOK = 12, ///< Between the far looks of a vehicle that has long stood behind one that waits too.
};
/// In seconds. A longer step gets no more work, since a game that takes one is already behind.
#define JN_LONGEST_BUDGETED_STEP 0.1
/// A member of a group plans so many rooms and seconds ahead. The seconds count for at most so many metres.
#define JN_HORIZON_ROOMS 7.0F
#define JN_HORIZON_SECONDS 6.0F
#define JN_LONGEST_HORIZON 2000.0F
/// A lone unit plans this times as far ahead as a member of a group.
#define JN_LONE_HORIZON 3.0F
/// A unit asks for more trajectory this many seconds before it would have to brake.
#define JN_EXTENSION_SECONDS 2.5F
/// The seconds for which a unit drives on along its old trajectory, before braking, while a new one is planned.
#define JN_PLANNING_SECONDS 0.6F
/// It keeps a unit in traffic from asking for a plan in every thought.
#define JN_SECONDS_BETWEEN_PLANS 0.5F
/// A goal may move by this share of the way that is left before it is planned for anew. An order that moves it by no more,
/// plus so many metres, is a repeat.
#define JN_GOAL_DRIFT 0.1F
#define JN_REPEAT_SLACK 1.0F
/// In seconds: how far ahead of a target that is getting away a chaser plans, so that it does not brake behind it.
#define JN_CHASE_LEAD 1.5F

// ---- Tracking

/// In metres a second: a slower unit stands.
#define JN_STANDING_SPEED 0.05F
/// In metres a second: a slower unit may start its next stroke.
#define JN_CREEPING_SPEED 0.3F
/// A stroke counts as done within so many metres of its end, and a turn on the spot within so many radians.
#define JN_STOP_TOLERANCE 0.025F
#define JN_PIVOT_TOLERANCE 0.004F
/// In radians: the rest of a turn that a walker makes while it sets off.
#define JN_WALKING_OFF_TURN 0.1F
/// An error fades over so many radii, this share of the tightest circle, or so many thoughts' driving, whichever is
/// longest.
#define JN_SETTLING_RADII 0.6F
#define JN_SETTLING_TURN 0.3F
#define JN_SETTLING_THOUGHTS 2.5F
/// A unit is on its trajectory within this share of its half width and so many radians; a walker turns quickly.
#define JN_TRACKING_WIDTHS 0.25F
#define JN_TRACKING_TURN 0.15F
#define JN_WALKER_TRACKING_TURN 0.5F
/// A unit that has strayed counts as back on its trajectory within this share of the tracking limits.
#define JN_REJOINED_SHARE 0.5F
/// Pure pursuit looks so many rooms and seconds ahead, and this times its distance from the trajectory.
#define JN_PURSUIT_ROOMS 0.6F
#define JN_PURSUIT_SECONDS 0.6F
#define JN_PURSUIT_OFFSETS 3.0F
/// Off its trajectory a walker turns within so many thoughts, and a vehicle within so many seconds.
#define JN_WALKER_SETTLING 1.1F
#define JN_VEHICLE_SETTLING 0.25F
/// In metres a second. A slower unit steers as if it drove so fast: on wheels, or where it could turn on the spot.
#define JN_STEERING_SPEED 1.0F
#define JN_PIVOTING_SPEED 2.0F
/// Half lengths for each radian: how far a unit that turns on the spot looks for others.
#define JN_PIVOT_LOOK 0.2F

// ---- Arrival

/// In metres. With JN_GOAL_SLACK, a lone unit stops within a metre.
#define JN_ARRIVAL_TOLERANCE 0.18F
/// In radians: how near to its facing a lone unit has to end.
#define JN_FACING_TOLERANCE 0.1F
/// In radians: how near to its facing a member of a group has to end. It has little room to shunt.
#define JN_GROUP_FACING_TOLERANCE 0.2F
/// In metres: the gap between circles round the hulls at which a unit has reached its target or its obstacle.
#define JN_CONTACT_GAP 1.0F
/// In half lengths: how near one of a crowd comes to its slot, and a unit to a point that it rolls through.
#define JN_GROUP_TOLERANCE 0.6F
#define JN_ROLLING_TOLERANCE 1.5F
/// The share of a group's zone that is added to JN_ROLLING_TOLERANCE, where all roll through one point.
#define JN_ROLLING_ZONE_SHARE 0.4F
/// A queued turn may swing this many times less wide than the unit's tightest circle, unless it is driven on that circle.
#define JN_QUEUED_TURN_CAUTION 2.0F
/// In radii: the tightest circle that a column of vehicles slows for at a waypoint.
#define JN_COLUMN_TURN_RADII 2.5F
/// In nodes: how near to the end of a route an obstacle has to be, to be named as the cause.
#define JN_BLAME_NODES 0.7F

// ---- Escorts

/// An escort aims so many rooms, and seconds of its target's driving, ahead of its station. Less would make it weave.
#define JN_ESCORT_LEAD_ROOMS 1.0F
#define JN_ESCORT_LEAD_SECONDS 2.0F
/// In seconds: the time in which an escort makes up a lag. It is long enough for a truck's engine to follow.
#define JN_ESCORT_CATCH_UP 1.5F
/// In leads. An escort that is further from its station drives straight for it, even against its target's direction.
#define JN_ESCORT_NEAR_LEADS 2.0F
/// In radii: how near to a station that stands will do. A vehicle would have to shunt for the rest.
#define JN_STATION_RADII 1.0F

// ---- Progress

/// A unit has got on once it is this many half lengths further, or as far as it drives in so many seconds.
#define JN_PROGRESS_LENGTHS 0.2F
#define JN_PROGRESS_SECONDS 2.0F
/// Seconds without progress: after which a unit plans anew, and after which it is stuck.
#define JN_PATIENCE 7.0F
#define JN_SECONDS_TO_GIVE_UP 25.0F
/// Seconds for which a unit stands with nobody in its way, before it takes its plan for wrong.
#define JN_STALL_SECONDS 0.7F
/// In radii: how far a unit backs away after a second stall. That takes all of its wheels off the ground that stopped it.
#define JN_RETREAT_FROM_STALL_RADII 2.0F
/// In radii: so far from where its setbacks began, a unit has left them behind.
#define JN_TROUBLE_RADII 8.0F
/// A vehicle stands if it is below this share of its speed, counted up to so many metres a second; or if a turn on the spot
/// has made no progress for so many seconds.
#define JN_CRAWL_SHARE 0.1F
#define JN_CRAWL_BASE_SPEED 3.0F
#define JN_TURNING_GRACE 1.0F
/// A chaser that drives faster than this share of its top speed is getting on, even if its target is too.
#define JN_CHASING_SHARE 0.3F
/// After so many seconds in a queue, only this share of the time brings a new plan nearer.
#define JN_QUEUING_AFTER 3.0F
#define JN_QUEUING_SHARE 0.2F
/// In seconds: how long a unit counts as in traffic after it met some, and by how much its wait may exceed that of the unit
/// ahead.
#define JN_QUEUING_MEMORY 5.0F
#define JN_QUEUE_LAG 0.2F
enum {
    JN_FRUITLESS_REPLANS = 3, ///< New trajectories in one place that still count as a way on. More is circling.
    JN_MOST_SETBACKS = 7,     ///< Further setbacks are not counted.
};

// ---- Groups

/// A group's zone is at least so many radii across, and a member in it has at most this times as far to drive.
#define JN_LEAST_ZONE_RADII 3.0F
#define JN_ZONE_DETOUR 1.5F
/// Seconds for which a member is held up before it stays where it is: beside its slot, and elsewhere in the zone.
#define JN_CROWDED_PATIENCE 1.2F
#define JN_ZONE_PATIENCE 3.0F
/// A member's share of the formation's pace before its lead is taken off. It is capped at 1, so a small lead costs nothing.
#define JN_FORMATION_HURRY 1.05F
/// In ranks: the lead that takes a whole pace off a member's speed.
#define JN_FORMATION_SLACK 3.0F
/// The least share of the pace that a member drives at, however far ahead it is.
#define JN_FORMATION_DAWDLE 0.4F
/// Seconds for which a member waits behind a unit that is still on its way, before it stays where it is: beside its slot,
/// and elsewhere in the zone. Both are less than it takes to be stuck.
#define JN_QUEUED_SLOT_PATIENCE 6.0F
#define JN_QUEUED_ZONE_PATIENCE 15.0F
/// In ranks: within this, a member counts as beside its slot.
#define JN_NEAR_SLOT_RANKS 2.0F
/// In ranks: further from its slot, a member still drives as in traffic, although it is in the zone of a large group.
#define JN_FAR_SLOT_RANKS 6.0F
/// A zone's radius, over that of a disc with room for all. It holds a crowd that a wall has cut in half.
#define JN_ZONE_RADII 1.7F
/// In seconds: the gap that vehicles in file keep on the move, on top of that at rest. It covers their reaction.
#define JN_MARCHING_HEADWAY 1.0F
/// The length of the mean of the members' directions, above which they face one way. It allows some 25 degrees either side.
#define JN_ALIGNED_SHARE 0.9F
/// In ranks: a last leg that is shorter may only be the step from a node to the goal.
#define JN_APPROACH_RANKS 1.0F
/// A formation on the move wheels by up to 120 degrees. For more, each member turns about where it is.
#define JN_WHEELING_COSINE (-0.5F)
/// A column that is to turn by over 100 degrees at its goal turns about. Its members' arcs then cross each other's slots.
#define JN_TURNING_ABOUT_COSINE (-0.17F)
/// In hulls: how far past each other two members have to be to swap slots. Less would let them swap to and fro.
#define JN_SWAP_HULLS 0.5F
/// In rooms: the way that a vehicle needs to change to another file and straighten out.
#define JN_FILE_CHANGE_ROOMS 3.0F
/// In nodes. A slot further from the anchor is not checked for obstacles between them.
#define JN_CHECKED_SLOT_NODES 96.0F
enum {
    JN_SWAP_NEIGHBOURS = 12,   ///< The slots that each is compared with in one deal, which is all of a platoon's.
    JN_THOUGHTS_A_REGROUP = 8, ///< Between two deals of the slots.
    /// Parked units that do not hold, and that paths lead round. There is always room for them, so a step need not make
    /// any.
    JN_MOST_OBSTRUCTIONS = 256,
};

// ---- Right of way

/// In metres: the gap that a vehicle keeps from a hull, and from another's envelope. Tracking errs by less than either.
#define JN_HULL_MARGIN 0.15F
#define JN_ENVELOPE_MARGIN 0.3F
/// In metres: by how much a hull that is already nearer may close in, which covers the error of a sweep.
#define JN_HULL_MARGIN_GIVE 0.08F
/// In metres: the padding at which a stroke is no longer halved, against a hull and against another stroke; and the most
/// that may stand for a stroke's true ground.
#define JN_FINEST_PADDING 0.04F
#define JN_ENVELOPE_PADDING 0.12F
#define JN_COARSEST_PADDING 0.4F
/// In half widths: the gap to the unit in front in a queue, and the shortest move that is worth starting.
#define JN_QUEUING_GAP_WIDTHS 0.8F
#define JN_SHORTEST_MOVE_WIDTHS 0.25F
/// In rooms: how much further back a vehicle stops from a unit that will not move on, to be able to steer round that unit.
#define JN_KEPT_ROOMS 0.5F
/// In half widths. Hulls that are deeper in each other were put so by the game, and drive apart without regard.
#define JN_STACKED_WIDTHS 0.3F
/// Replaces JN_STACKED_WIDTHS against a walker, which may brush a hull by itself.
#define JN_STACKED_WALKER_WIDTHS 1.5F
/// In seconds: from one thought until the brakes act on the next.
#define JN_REACTION_TIME 0.15F
/// A hit within so many thoughts is watched in every step, since the next thought might be too late.
#define JN_IMMINENT_THOUGHTS 2.0F
/// An envelope is the way to stop, and so many seconds, rooms and radii. That leaves time to settle who goes first.
#define JN_ENVELOPE_SECONDS 2.0F
#define JN_ENVELOPE_ROOMS 1.5F
#define JN_ENVELOPE_RADII 2.0F
/// Seconds for which a unit that the game steers is taken to go straight on.
#define JN_COASTING_SECONDS 2.5F
/// Above this cosine between their directions, two vehicles go the same way.
#define JN_SAME_TRAFFIC_COSINE 0.7F
/// Above this cosine between their directions, one vehicle can follow another.
#define JN_ALIGNED_COSINE 0.5F
/// Two ways cross if the cosine between them is no further from 0 than this.
#define JN_CROSS_TRAFFIC_COSINE 0.8F
/// Traffic is oncoming if the cosine between the directions is below minus this.
#define JN_OPPOSED_COSINE 0.5F
/// In metres a second. A slower unit counts as standing in the way.
#define JN_JAM_SPEED 1.0F
/// At a crossing, a vehicle counts as nearer by so many seconds of its speed.
#define JN_FLOWING_SECONDS 1.5F
/// At a crossing, a vehicle counts as nearer by so many radii for each second that it has stood.
#define JN_SLACK_A_SECOND_STOOD 0.5F
/// The most seconds of standing that count.
#define JN_LONGEST_STOOD 30.0F
/// The seconds after which a vehicle that stands in a queue looks around less often.
#define JN_QUEUED_AFTER 1.0F
/// The seconds of standing that a vehicle forgets in each second of driving.
#define JN_STOOD_FADING 3.0F
/// In the radii of both: the depth of a junction, from the first lane that a vehicle crosses to the last.
#define JN_JUNCTION_RADII 1.2F
/// The lead that the lower slot is given, in metres and in seconds. Two think at different moments, and must agree.
#define JN_ORDER_TIE 0.25F
#define JN_TURN_TIE 0.25F
enum {
    JN_LONGEST_RING = 64,  ///< In units. It ends the search for a ring, for a vehicle that only waits behind one.
    JN_PASSAGE_WORK = 300, ///< What is charged for checking a new trajectory against the traffic.
};

// ---- Narrow stretches

/// Two vehicles pass where each has this much beside its own width: in metres, but at most so many half widths for a small
/// hull.
#define JN_PASSING_SPARE 0.8F
#define JN_PASSING_SPARE_WIDTHS 0.7F
/// In widths: the distance between samples. The narrowest part of a gate in a thin wall is longer.
#define JN_STRETCH_SAMPLE_WIDTHS 0.7F
/// A vehicle waits so many rooms and radii before a stretch, which is what another needs to come out and change lanes.
#define JN_STANDOFF_ROOMS 1.3F
#define JN_STANDOFF_RADII 3.0F
/// An envelope reaches this times as far past the exit, so that it shows who waits in the way.
#define JN_EXIT_STANDOFFS 1.5F
/// Seconds by which the flowing direction may have come later and still go first. A change of direction costs about as
/// much.
#define JN_PLATOON_SECONDS 20.0F

// ---- Queues

/// Below this share of its top speed, a vehicle in traffic counts as one of a queue.
#define JN_QUEUING_SPEED_SHARE 0.3F
/// Each vehicle in a queue delays those behind it by so many seconds, plus this share of the time that it has stood.
#define JN_QUEUE_HEADWAY 3.0F
#define JN_QUEUE_STOOD_SHARE 0.3F
/// The share of its top speed that a vehicle makes on a way with bends and some traffic.
#define JN_ROUTE_SPEED_SHARE 0.6F
/// A cell of the map of delays is so many radii across. A radius counts as at least so many metres, so that it reaches far.
#define JN_DELAY_CELL_RADII 4.0F
#define JN_LEAST_DELAY_RADIUS 4.0F
/// The seconds between two looks at the queues on a route.
#define JN_SECONDS_BETWEEN_ROUTES 5.0F
/// The seconds that another route must save.
#define JN_LEAST_ROUTE_GAIN 6.0F
/// The further seconds that another route must save if it turns back.
#define JN_TURNING_BACK_SECONDS 25.0F
/// Another route is not taken if, within so many rooms, it backs up or turns on the spot by more than so many radians.
#define JN_SHUNTING_ROOMS 5.0F
#define JN_SHUNTING_PIVOT 0.5F

// ---- Lanes. A cost is in metres of driving; that of a lane is for each metre in it.

/// The lanes on each side, in widths. They are finest near the trajectory, where a passage may leave little room.
#define JN_LANE_OFFSETS \
    { 0, 0.2F, 0.4F, 0.6F, 0.8F, 1.05F, 1.3F, 1.6F, 2.05F, 2.6F, 3.4F, 4.5F, 6, 8.2F, 11 }
/// Stations are so many half lengths apart, or so many seconds of driving, so that all of them reach past an envelope.
#define JN_STATION_LENGTHS 0.9F
#define JN_STATION_SECONDS 0.28F
/// In metres: the least clearance from edges in a lane.
#define JN_LANE_CLEARANCE 0.15F
/// A unit with less than this share of a vehicle's mass is light.
#define JN_LIGHT_MASS_RATIO 0.25F
/// The cost of a lane through a standing hull, through a light one that would step aside, in oncoming traffic, and behind a
/// vehicle that stands.
#define JN_HULL_COST 3.0F
#define JN_LIGHT_HULL_COST 0.3F
#define JN_ONCOMING_COST 0.6F
#define JN_SLOWER_COST 0.25F
/// The cost of a lane, for the square of the number of other vehicles that will then be there, counted up to so many. Each
/// counts less and less over so many radii, from a place this share of those to its left.
#define JN_CROWDING_COST 0.1F
#define JN_LARGEST_CROWD 40.0F
#define JN_CROWDING_RADII 14.0F
#define JN_CROWDING_BIAS 0.1F
/// In radii: the cost of a curve that really touches a standing hull, since it ends in a wait.
#define JN_TOUCHED_HULL_COST 12.0F
/// A lane that passes close beside a hull or traffic costs this share of one through it. That fades over so many half
/// widths, which is a comfortable gap.
#define JN_GRAZING_LANE_SHARE 0.6F
#define JN_COMFORT_WIDTHS 1.2F
/// The extra share of cost on the left of oncoming traffic, which fades over so many comfortable gaps.
#define JN_WRONG_SIDE_SHARE 0.3F
#define JN_WRONG_SIDE_COMFORTS 6.0F
/// In a street of up to so many widths with two-way traffic, the cost of a lane for each lane's width that it lies left of
/// the right-hand one, counted up to so many. That fades over so many standoffs before and after it.
#define JN_WIDEST_STREET_WIDTHS 9.0F
#define JN_WRONG_SIDE_COST 1.5F
#define JN_FARTHEST_WRONG_SIDE 2.0F
#define JN_APPROACH_STANDOFFS 3.0F
/// The share of the cost of the oncoming traffic itself that JN_WRONG_SIDE_COST replaces in a street.
#define JN_STREET_RULE_SHARE 0.85F
/// In radii: the cost of each radian of steering, which keeps a vehicle from weaving.
#define JN_LANE_TURN_COST 0.8F
/// The cost of a lane for each half width off the trajectory, of one that grazes an edge, and of any change of lane.
#define JN_OFFSET_COST 0.004F
#define JN_EDGE_COST 0.3F
#define JN_LANE_CHANGE_COST 1.0F
/// The heuristic's weight, and what it adds for each metre left, so that of like ways the search follows one to its end.
#define JN_LANE_HEURISTIC_WEIGHT 1.15F
#define JN_LANE_HASTE 0.05F
/// The heuristic's cost for each metre sideways, which stands for the steering.
#define JN_SLIDE_COST 0.8F
/// What the heuristic takes off for each metre done, once the search has used up all its work.
#define JN_LANE_IMPATIENCE 8.0F
/// A slow vehicle changes lanes as gently as it would at this share of its top speed, where there is room.
#define JN_LANE_CHANGE_SPEED_SHARE 0.6F
/// A vehicle is worth passing if it now drives below this share of the speed that the passer wants.
#define JN_SLOWER_SHARE 0.6F
/// A vehicle is also worth passing if even on a clear road it would stay below this share of the passer's speed.
#define JN_SLOWER_KIND_SHARE 0.85F
/// Seconds between two searches for a lane: past oncoming or standing units, and past slower ones. One that is held up
/// waits this times as long, since little changes.
#define JN_SECONDS_BETWEEN_LANES 1.0F
#define JN_SECONDS_TO_OVERTAKE 2.5F
#define JN_HELD_REST_FACTOR 2.0F
/// The seconds for which a vehicle keeps right after it last saw oncoming traffic.
#define JN_TWO_WAY_MEMORY 30.0F
/// A vehicle chooses more lanes this many seconds before it would have to brake for the end of those that it has.
#define JN_LANE_RENEWAL_SECONDS 3.0F
/// Near edges a vehicle looks for oncoming traffic twice so many seconds beyond its envelope, since a wide column is slow
/// to merge.
#define JN_LANE_WARNING_SECONDS 5.0F
enum { JN_LANE_WORK = 40000 }; ///< After so much work, a search leaves the trajectory as it is.

// ---- Refuges. A cost is in metres of driving.

/// In metres: how far a refuge is from the trajectories that it clears. It is over JN_ENVELOPE_MARGIN.
#define JN_REFUGE_MARGIN 0.5F
/// The heuristic's cost for each metre that a hull still is in the askers' way, and the cost of a metre in reverse.
#define JN_REFUGE_DEPTH_COST 4.0F
#define JN_REFUGE_REVERSE_COST 1.2F
/// The extra cost of each metre that a vehicle moves away from its goal, since it has to drive that again.
#define JN_REFUGE_RETREAT_COST 1.0F
/// In rooms: the cost of each further vehicle that has to make way in its turn.
#define JN_REFUGE_HULL_COST 2.5F
/// In rooms: the cost of choosing a vehicle that is making way already.
#define JN_YIELDER_BURDEN 12.0F
/// In rooms: the cost of choosing a vehicle, for each plan that it has had without getting further.
#define JN_REPEATED_YIELD_BURDEN 1.0F
/// In radii. So near its end a vehicle asks nobody to make way until it is held up.
#define JN_AT_GOAL_RADII 4.0F
/// Seconds for which a vehicle waits for a unit that will not make way, before paths go round that unit.
#define JN_AVOID_AFTER 1.0F
/// In seconds: between two pleas for way, and after one that nobody could answer.
#define JN_SECONDS_BETWEEN_PLEAS 0.5F
#define JN_SECONDS_AFTER_REFUSAL 2.0F
/// In seconds: how long a vehicle may stand on its way to a refuge, and for how long it then lets the other go first.
#define JN_YIELDING_PATIENCE 20.0F
#define JN_GIVING_WAY_SECONDS 4.0F
enum {
    JN_MOST_ASKERS = 6,       ///< The vehicles in a chain of making way whose trajectories a refuge keeps off.
    JN_YIELDERS_COMPARED = 4, ///< The vehicles of a ring whose refuges are compared.
    JN_REFUGE_EASINGS = 3,
    JN_REFUGE_WORK = 300000,        ///< It is enough in any jam on open ground or in a street.
    JN_LONG_REFUGE_WORK = 1500000,  ///< For a second try in a narrow stretch. It is enough to back up for 400 m.
    JN_PATIENT_REFUGE_WORK = 75000, ///< Enough on open ground. After it, the search hurries away from the start.
    JN_FRUITLESS_YIELDS = 8,        ///< A vehicle that has had more plans in one place is going round in circles.
};

// ---- Footpaths. Radii are the walker's.

/// The seconds for which a walker and a vehicle hold each other up before the walker looks for a footpath.
#define JN_FOOTPATH_AFTER 1.5F
/// The seconds until a walker may look for a footpath again.
#define JN_SECONDS_BETWEEN_FOOTPATHS 3.0F
/// The seconds that a vehicle waits for a walker. It then backs away or, if the walker is idle, plans round it.
#define JN_WALKER_PATIENCE 6.0F
/// Above this share of its speed a walker is not held up, and waits JN_WALKER_PATIENCE before it looks for a footpath.
#define JN_STRIDING_SHARE 0.5F
/// In radii: the room that a vehicle leaves the walker that it backs away from.
#define JN_FREED_WALKER_RADII 4.0F
/// In radii: how far the search looks, which is past a few hulls.
#define JN_FOOTPATH_RADII 130.0F
/// In radii: the stretch of the trajectory that has to be clear of hulls, for a footpath to rejoin it.
#define JN_FOOTPATH_CLEAR_RADII 40.0F
/// In radii: the side of a cell of the search's grid.
#define JN_FOOTPATH_CELL_RADII 1.2F
/// In radii: how far from all hulls a walker waits, where they leave no way on.
#define JN_FOOTPATH_REFUGE_RADII 8.0F
/// In radii: the room that a cell needs.
#define JN_FOOTPATH_ROOM 1.2F
/// In radii: this near to the start, a cell needs only JN_FOOTPATH_LEAST_ROOM.
#define JN_FOOTPATH_WEDGE_RADII 8.0F
/// In radii: the room that a cell near the start needs. It is half a cell, so that no step along the grid crosses an edge.
#define JN_FOOTPATH_LEAST_ROOM 0.6F
/// The extra cost of a metre that just fits, which keeps a footpath in the middle of a gap.
#define JN_FOOTPATH_TIGHTNESS_COST 4.0F
/// In radians: the sharpest corner that a walker takes without stopping to turn.
#define JN_FOOTPATH_KINK 1.0F
enum { JN_FOOTPATH_WORK = 150000 };

// ---- Walkers. Radii are those of a walker's disc. A reach is the sum of two radii: the distance at which two touch.

/// A view is so many radii, seconds at the speed that it wants, and seconds at the speed that it has. A longer one costs
/// more and slows a loose crowd, and a shorter one lets a dense crowd lock.
#define JN_VIEW_RADII 1.5F
#define JN_WISHED_VIEW_SECONDS 0.3F
#define JN_VIEW_SECONDS 0.25F
/// In radii: the least view near walls. A walker has to see those that it merges with, also while it shuffles.
#define JN_CONFINED_VIEW_RADII 4.5F
/// Within so many radii of its end, a walker dodges less and less.
#define JN_HOMING_RADII 4.5F
/// A walker plans with the speed that it could gain in so many seconds, which is about what it needs to reach its top
/// speed.
#define JN_PLANNED_SPEEDUP 0.7F
/// A dodge aims to miss by this share of the reach, and is so many times the turn that would do, as it starts gently.
#define JN_DODGE_MARGIN 0.35F
#define JN_DODGE_GAIN 1.2F
/// Replaces JN_DODGE_GAIN behind a walker that goes the same way. It is less, or a march would weave.
#define JN_OVERTAKING_GAIN 0.6F
/// In seconds. A meeting that is further off may never happen.
#define JN_DODGE_SECONDS 2.0F
/// The share of a walker's present velocity in the one that it expects to have. It keeps a dodge from changing sides.
#define JN_DODGE_INERTIA 0.3F
/// In reaches: how far to the right of its way an oncoming walker can be, and still be passed by going right.
#define JN_KEEP_RIGHT 0.8F

/// A walker veers for others that face it by this cosine, unless they pass so many reaches to its left already.
#define JN_VEER_COSINE 0.8F
#define JN_VEER_WIDTH 1.8F
/// Each oncoming walker adds this share of a full veer, so that a stream counts for more than a stray.
#define JN_VEER_FOR_EACH 0.28F
/// So many oncoming walkers cause no veer, since a dodge is enough to pass them.
#define JN_STRAYS 0.5F
/// A full veer adds so many times the walker's speed to the right. Less leaves crowds that meet from all sides locked.
#define JN_VEER 1.2F
/// The seconds in which a veer fades. A lane has to outlast the gaps in the stream beside it.
#define JN_VEER_SECONDS 4.0F

/// In the open a walker follows only others that head its way by this cosine, and are within so many reaches of its line.
#define JN_FOLLOW_COSINE 0.8F
#define JN_FOLLOW_WIDTH 0.7F
/// Near walls a walker also lets in those that come from the side, and leaves so many radii. Else they would wedge in a
/// door.
#define JN_MERGE_COSINE (-0.3F)
#define JN_MERGE_WIDTH 1.1F
#define JN_MERGE_GAP 0.7F
/// The seconds over which a follower closes up. They are long enough for its brakes to do that.
#define JN_FOLLOW_SECONDS 0.45F
/// The share of its speed that a walker keeps behind a leader, so that a ring of followers ends in a contact and is
/// noticed.
#define JN_FOLLOW_CREEP 0.05F
#define JN_MERGE_CREEP 0.02F

/// The seconds over which a walker closes a gap: two thoughts, since the other walker may use half of it.
#define JN_EASING_SECONDS 0.2F
/// In radii: how far two walkers may press into each other in the open, where it hardly shows; and near walls, where they
/// need it.
#define JN_WALKER_GIVE 0.09F
#define JN_WALKER_SQUEEZE 0.3F
/// In radii. Only the game puts two walkers so deep in each other, and they then pass freely, since limits on every side
/// would lock a pile.
#define JN_PILED_DEPTH 0.8F
/// The share of its speed at which a walker leaves another, for each radius of overlap. More makes a press jitter.
#define JN_WALKER_PUSH 0.3F
/// In radii: the gap that a walker keeps from walls and hulls. It covers the difference between an arc and its chord.
#define JN_WALKER_WALL_MARGIN 0.1F
/// A walker steps sideways at up to this share of its top speed, about as fast as it walks backwards.
#define JN_SIDESTEP_SHARE 0.45F
/// The weight of a walker's goal in the way that it faces, once it is slowed to a stand. With none, each shove would spin
/// it.
#define JN_FACING_SHARE 0.35F
/// Below this share of its speed, a walker counts as held up by others.
#define JN_HELD_SHARE 0.25F
/// Below this share of its speed, a walker counts as standing. A shuffle is faster than both shares.
#define JN_WALKER_CRAWL 0.1F

/// Seconds for which a walker is held up before it asks another to make way: one that waits for it in turn, any other, and
/// one of its own group. Most hold-ups end sooner, and making way stirs the whole crowd.
#define JN_CYCLE_AFTER 0.35F
#define JN_ASK_AFTER 0.8F
#define JN_GROUP_ASK_AFTER 3.0F
/// In seconds: how long a request holds, which is enough to step aside; and how long it is fresh, a little over two
/// thoughts.
#define JN_WALKER_YIELD_SECONDS 1.0F
#define JN_ASKED_SECONDS 0.25F
/// Seconds for which an inherited priority holds, so that it lasts until the one ahead is asked in turn.
#define JN_INHERITED_SECONDS 3.0F
/// Two walkers whose ways have this cosine are in one stream. A wider angle is a crossing.
#define JN_STREAM_COSINE 0.5F
/// Metres to the side for each metre away from the walker that asks. Going away as well frees one that is wedged.
#define JN_STEP_ASIDE 0.7F
/// The radii that a walker aims past the edge of a lane, so that it does not crawl at the end.
#define JN_RETREAT_RADII 1.0F
/// In reaches: how far a walker that gives way keeps ahead in a passage for one, so as not to be touched.
#define JN_RETREAT_GAP 1.5F
/// In reaches: a walker stops making way once the one that asked is this far off.
#define JN_YIELD_REACH 8.0F
/// In radians: the steps in which a walker looks for a way between walls. An opening for one, a reach away, is about that
/// wide.
#define JN_RETREAT_TURN 0.5F
/// After so many seconds with no room to make way, a walker goes first instead.
#define JN_CORNERED_SECONDS 6.0F
/// The seconds for which a cornered walker goes first: enough to leave a dead end of 25 m.
#define JN_INSISTING_SECONDS 10.0F
/// Seconds for which a walker waits outside a narrow place after the last of a stream came out. Gaps in a file are shorter.
#define JN_DEFERRING_SECONDS 5.0F

/// A vehicle's lane is its way to stop after so many seconds, which a walker needs to react. The metres bound the search.
#define JN_LANE_SECONDS 0.5F
#define JN_LONGEST_LANE 60.0F
/// The radii that a walker keeps from a lane, so that a slight turn of the vehicle does not put it inside.
#define JN_LANE_MARGIN 1.0F
/// Metres along a lane for each metre out of it, so that a walker slides past whatever stands at the side.
#define JN_LANE_SLANT 0.3F

/// A vehicle slower than this share of the walker's speed is gone round. A faster one is soon past.
#define JN_SKIRTED_SPEED 0.3F
/// A walker looks so many radii along an outline, which is a second's walk; in steps of so many radians, too small to see.
#define JN_SKIRTING_RADII 10.0F
#define JN_SKIRTING_TURN 0.15F
/// In seconds: how long a skirting walker keeps to a side, across the gaps in a row; and how long it is held before it
/// tries the other.
#define JN_SKIRTING_SECONDS 2.0F
#define JN_SKIRTING_PATIENCE 0.7F
/// Seconds without progress before a walker has paths lead round a unit: if that unit holds it up, and while the walker
/// follows an outline. Paths learn of a row one unit at a time, so the outline is usually the quicker way.
#define JN_WALKER_DETOUR_SECONDS 2.0F
#define JN_SKIRTING_LIMIT 12.0F
enum {
    JN_TICKS_A_REVIEW = 4, ///< Thoughts between reviews of its order on a straight march. It goes a metre in that time.
    JN_LONGEST_WALKER_CYCLE = 8, ///< In walkers. A longer ring of waiting is broken by JN_GROUP_ASK_AFTER.
    JN_MOST_SKIRTING_TURNS = 20, ///< To each side. They reach nearly backwards.
    JN_MOST_RETREAT_TURNS = 4,   ///< To each side. They reach round a square corner.
};

// ---- Contact

/// In half widths: how deep a vehicle may drive into a walker, and into a hull. Brushing is no ram.
#define JN_WALKER_GIVE_WIDTHS 0.4F
#define JN_HULL_GIVE_WIDTHS 0.05F
/// In half widths: the side of the squares in which piles are counted. Two hulls in one lie deep in each other.
#define JN_PILE_WIDTHS 0.8F
/// In half widths: an exit's clearance from obstacles, and how near to it will do. The tolerance is less, so the hull ends
/// clear.
#define JN_EXIT_CLEARANCE_WIDTHS 0.3F
#define JN_EXIT_TOLERANCE_WIDTHS 0.1F
/// Each ring of exits grows by this factor and so many half widths, so that few reach out of a large building.
#define JN_EXIT_RING_GROWTH 1.08F
#define JN_EXIT_RING_WIDTHS 0.4F
/// A unit is shoved out at so many metres a second, which looks like driving, or faster to be out in so many seconds.
#define JN_SHOVE_SPEED 3.0F
#define JN_LONGEST_SHOVE 3.5F
/// The seconds within which all that are caught at once have an exit.
#define JN_EXIT_SECONDS 0.25F
/// In radii: the furthest past an obstacle's rim that one of a large crowd is taken.
#define JN_MIRRORED_RADII 20.0F
enum {
    JN_HEEDED_PILE_DEPTH = 3, ///< So many of a step's thinkers on one spot look around. The others wait for those.
    /// While more units than this are caught, they do not look for vacant exits, since each would look at all the others.
    JN_MOST_FUSSY_ESCAPES = 48,
    /// Exits that are sought in a step, plus as many as it takes to serve all within JN_EXIT_SECONDS.
    JN_EXITS_A_STEP = 8,
    JN_FUSSY_EXIT_RINGS = 24, ///< Rings tried for a vacant exit after a taken one. Further is worse than an overlap.
};

// ---- Slots

/// In ranks: a route that ends so near the zone still gets a slot.
#define JN_ZONE_SLACK_RANKS 2.0F
/// A rank takes so many half lengths and half widths, and a file so many half widths. A jeep then has over a metre all
/// round.
#define JN_RANK_LENGTHS 2.3F
#define JN_RANK_WIDTHS 0.9F
#define JN_FILE_WIDTHS 3.4F
/// A formation takes this times as much room, since it keeps its shape on the move.
#define JN_FORMATION_ROOM 1.25F
/// A crowd's radius grows by this factor until its files have room on open ground.
#define JN_CROWD_FITTING 1.02F
/// The least and the most factor by which a crowd's radius grows where some ground is closed.
#define JN_LEAST_CROWD_GROWTH 1.05F
#define JN_MOST_CROWD_GROWTH 1.3F
/// A crowd's largest radius, over its least. A slot beyond that would be too far from the goal.
#define JN_WIDEST_CROWD 3.0F
/// A kind's longest file, over the side of a square of that kind. Four kinds then still fill a disc.
#define JN_LONGEST_FILE 2.0F
/// In half widths: the clearance below which a place on the route counts as an entrance. Three hulls do not fit abreast.
#define JN_NARROW_WIDTHS 4.4F
/// The share of its radius by which a crowd may move on from an entrance. The goal then still lies well inside it.
#define JN_FARTHEST_CROWD_SHIFT 0.5F
/// The depth of a crowd just inside a range, over half its width. It is shallow, so that most stop near the range.
#define JN_BAND_DEPTH 0.5F
/// The share of its rank and file that a slot keeps to itself when another has to move next to it.
#define JN_DISPLACED_ROOM 0.85F
enum {
    JN_SLOT_WORK = 20,      ///< What is charged for trying a place, so that a vast crowd counts against the budget.
    JN_SLOT_TRIES = 16,     ///< Places on the way to the anchor, for a slot with no room. Each costs a check of its line.
    JN_DISPLACED_RANKS = 3, ///< How far a slot with no room may also fall back.
    JN_FORMATION_SETBACKS = 4,    ///< The places short of its goal that a formation tries, up to where all of it is short.
    JN_MOST_SORTED_VEHICLES = 64, ///< In a crowd of more, each keeps its neighbours instead of joining its kind.
    JN_MOST_DISPLACED_SLOTS = 64, ///< With more, the site is no place for a formation, and the group stands as a crowd.
};

// ---- Files on the march

/// The spacing of the sections at which a group's room is measured: so many rooms, so many seconds at top speed, or this
/// share of its half width. Each may put a bend into a file, so they are far apart.
#define JN_SECTION_ROOMS 2.0F
#define JN_SECTION_SECONDS 2.0F
#define JN_SECTION_WIDTHS 0.75F
/// Metres sideways for each metre on: as a member leaves its file for a narrow place, and at most as it first joins it.
#define JN_FILE_SLOPE 0.3F
#define JN_JOINING_SLOPE 0.7F
/// In rooms: how far sideways a member may make for its slot at any angle.
#define JN_QUICK_SHIFT_ROOMS 2.0F
/// A file's ground may cost this times the route's. Rolling ground varies by less, and the ground beside a road by more.
#define JN_DEAREST_FILE 1.4F
/// The extra cost of a metre that is a hull's width off the file. It grows with the square, up to so many widths, so a
/// member rounds a bend but does not swing into the next file.
#define JN_STRAYING_COST 1.5F
#define JN_WIDEST_STRAYING 1.5F
/// In seconds at top speed: how far a shot may reach round a bend of a file, which is enough for its widest arc.
#define JN_FILE_SHOT_SECONDS 3.0F
/// In files: the room between a group and a corner, where there is that much. A tank that grazes one has to crawl round it.
#define JN_CORNER_MARGIN_FILES 0.6F
/// The share of its top speed that a file's bends are rounded for. Those behind then hardly have to queue.
#define JN_BEND_SPEED_SHARE 0.5F
/// The furthest that a file passes from a corner, over its offset. A sharper corner is cut.
#define JN_LONGEST_MITRE 1.42F
/// In rooms, before its last stroke: where a member leaves the route for its slot.
#define JN_LEAVING_ROOMS 3.0F
enum {
    JN_BEND_TRIES = 2, ///< Cuts of a corner, each half as deep. A shallower one gains no speed.
    JN_ROOM_STEPS = 4, ///< The offsets that are tried on each side of the route.
    /// The sections that a member looks ahead to join its file. Each costs a check of its line.
    JN_MOST_SKIPPED_SECTIONS = 6,
    JN_MOST_CORNERS_MEASURED = 256, ///< Beyond so many corners, the way that is left counts as straight.
};

// ---- Rally points

/// In radii: a unit that rests this near to a goal that it was sent to shows that a crowd is there.
#define JN_CROWD_CORE_RADII 3.0F
/// In rooms before it would brake: where a lone unit looks for others with the same goal. It can still change its file.
#define JN_GATHERING_ROOMS 4.0F
/// The extra cost of each metre by which a unit that makes way gets further from the goal that it rests at.
#define JN_LEAVING_CROWD_COST 2.0F
/// The files on each side of the goal that a lone unit chooses from. A larger crowd grows only in depth.
enum { JN_GATHERING_FILES = 16 };

#endif
