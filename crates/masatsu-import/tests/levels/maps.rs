//! Tiled's tiles and objects, beyond what the fixtures hold.

use crate::{assert_near, circle, corners, import, refusal, scene, shoot, wall, warnings};

/// A map of 10 × 10 cells of 10 units, on whose floor a disc slides v²/2.
fn map(content: &str) -> String {
    format!(
        "<map orientation='orthogonal' width='10' height='10' tilewidth='10' tileheight='10'>
         <properties><property name='gravity' value='1'/><property name='Friction' value='1'/></properties>
         {content}</map>"
    )
}

const TILES: &str = "<tileset firstgid='1' name='t' tilewidth='10' tileheight='10'/>";

fn layer(name: &str, width: usize, tiles: &[u32]) -> String {
    let data = tiles.iter().map(u32::to_string).collect::<Vec<_>>().join(",");
    let height = tiles.len() / width;
    format!(
        "<layer name='{name}' width='{width}' height='{height}'><data encoding='csv'>{data}</data></layer>"
    )
}

#[test]
fn merged_tiles_cover_just_their_cells() {
    let mut state = 1_u32;
    for _ in 0..20 {
        let tiles = [(); 400].map(|()| {
            state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            (state >> 30) * 7
        });
        let scene = scene(&map(&(TILES.to_owned() + &layer("Holes", 20, &tiles))));
        for (cell, tile) in tiles.iter().enumerate() {
            let middle = [cell % 20, cell / 20].map(|at| 10.0 * at as f64 + 5.0);
            assert_eq!(scene.world.hole_at(middle).is_some(), *tile != 0, "{cell} of {tiles:?}");
        }
    }
}

#[test]
fn a_map_needs_no_tileset() {
    let scene = scene(&map(&layer("walls", 3, &[0, 1, 2])));
    let mut corners = corners(&scene, "walls");
    corners.sort_by(|a, b| a.partial_cmp(b).unwrap());
    assert_eq!(corners, [[10.0, 0.0], [10.0, 10.0], [30.0, 0.0], [30.0, 10.0]]);
}

#[test]
fn the_cut_to_a_zones_gap_reports_no_crossing() {
    let ring = layer(
        "zones",
        5,
        &[1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1],
    );
    let puck = "<objectgroup name='bodies'><object name='puck' width='2' height='2'><ellipse/></object></objectgroup>";
    let scene = scene(&map(&format!("{TILES}{ring}{puck}")));
    assert_eq!(scene.world.zones().count(), 1);
    let mut scene = shoot(&scene, [15.0, 5.0], [0.0, 0.0]).1;
    scene.world.step(1.0).unwrap();
    scene.world.launch(scene.find_body("puck").unwrap(), [0.0, 9.0]).unwrap();
    let events = format!("{:?}", scene.world.step(20.0).unwrap());
    assert!(!events.contains("Zone"), "{events}");
}

#[test]
fn chunks_merge_across_their_borders() {
    let chunk = |x| {
        format!("<chunk x='{x}' y='-1' width='2' height='1'><tile gid='1'/><tile gid='2'/></chunk>")
    };
    let layers = format!(
        "{TILES}<layer name='wall' offsetx='0.5'><data>{}{}</data></layer>
         <layer name='zones' width='9' height='9'><data encoding='csv'/></layer>",
        chunk(-2),
        chunk(0),
    );
    let scene = scene(&map(&layers).replace("<map", "<map infinite='1'"));
    assert_eq!(corners(&scene, "wall"), [[-19.5, -10.0], [20.5, -10.0], [20.5, 0.0], [-19.5, 0.0]]);
}

#[test]
fn tiles_with_other_keys_stay_apart() {
    let tiles = "<tileset firstgid='1' tilewidth='10' tileheight='10'>
        <tile id='1'><properties><property name='friction' value='0.5'/></properties></tile>
        <tile id='2' class='body'><properties><property name='name' value='puck'/></properties></tile></tileset>";
    let scene = scene(&map(&(tiles.to_owned() + &layer("zones", 5, &[3, 1, 2, 2, 1]))));
    assert_eq!(scene.world.zones().count(), 3);
    assert_near(shoot(&scene, [5.0, 5.0], [10.0, 0.0]).0, [65.0, 5.0], 1e-9);
}

#[test]
fn a_large_tile_stands_on_its_cell_and_a_tile_object_on_its_anchor() {
    let scene = scene(&map(&format!(
        "<tileset firstgid='1' tilewidth='20' tileheight='40' objectalignment='top'><tileoffset x='1' y='2'/>
           <tile id='0'><objectgroup><object width='4' height='4'><ellipse/></object></objectgroup></tile></tileset>
         {}{}<objectgroup name='walls'><object name='half' gid='1' x='50' y='50' width='10' height='20'/></objectgroup>",
        layer("walls", 1, &[1]),
        layer("Wall", 1, &[1 | 3 << 29]),
    )));
    assert_eq!(wall(&scene, "walls"), circle([3.0, -26.0], 2.0));
    assert_eq!(wall(&scene, "Wall"), circle([3.0, 10.0], 2.0));
    assert_eq!(wall(&scene, "half"), circle([46.5, 52.0], 1.0));
}

#[test]
fn newer_json_has_classes_and_nested_properties() {
    let scene = scene(
        r#"{"type": "map", "tilewidth": 8, "tileheight": 8, "layers": [
          {"type": "objectgroup", "name": "Things", "class": "Walls", "objects": [
            {"name": "lift", "x": 1, "y": 2, "rotation": 90, "polyline": [{"x": 0, "y": 0}, {"x": 3, "y": 0}],
             "properties": [{"name": "motion", "type": "class", "value": {"velocity": "[1, 0]", "reverse_every": 2}}]},
            {"name": "cup", "class": "hole", "type": "", "x": 9, "y": 9, "width": 2, "height": 2, "ellipse": true}]}]}"#,
    );
    assert_eq!(corners(&scene, "lift"), [[1.0, 2.0], [1.0, 5.0]]);
    let pose = scene.world.wall_pose(scene.find_wall("lift").unwrap(), 3.0).unwrap();
    assert_near(pose.place([0.0, 0.0]), [1.0, 0.0], 1e-12);
    assert_eq!(scene.world.hole_at([10.0, 10.0]), scene.find_hole("cup").ok());
}

#[test]
fn what_a_map_cannot_give_is_named() {
    let imported = import(&map(&format!(
        "{TILES}{}\n<imagelayer name='Sky'/>
         <objectgroup name='walls' visible='0'><object id='1' width='5' height='5'/></objectgroup>
         <objectgroup name='Notes'><object id='2'><text>Hi</text></object>
         <object id='3' gid='1'/>
         <object id='4' type='body'><point/></object></objectgroup>",
        layer("Ground", 1, &[1]),
    )));
    let expected = [
        "level:3: layer `Ground`: its tiles with no class are left out",
        "level:4: layer `Sky`: it is left out",
        "level:5: object 1 in layer `walls`: it is hidden in Tiled, but is in the scene",
        "level:6: object 2 in layer `Notes`: it is left out, since a scene has no text",
        "level:7: object 3 in layer `Notes`: it is left out, since a scene has no images",
        "level:8: object 4 in layer `Notes`: it is left out, since a body needs a size",
    ];
    let told = warnings(&imported);
    assert!(
        told.len() == 6 && told.iter().zip(expected).all(|(it, start)| it.starts_with(start)),
        "{told:#?}"
    );
}

#[test]
fn a_faulty_map_is_refused_with_its_cause() {
    let one = |data: &str| {
        map(&format!("{TILES}<layer name='walls' width='2' height='1'>{data}</layer>"))
    };
    let cases = [
        (map("").replace("orthogonal", "isometric"), "the map is `isometric`; only orthogonal"),
        (
            one("<data encoding='csv'>1</data>"),
            "layer `walls`: its size calls for 2 tiles, but it has 1",
        ),
        (one("<data encoding='csv'>1,x</data>"), "`x` is not the number of a tile"),
        (one("<data encoding='base64'>*</data>"), "its tiles cannot be unpacked"),
        (
            one("<data encoding='base64' compression='zstd'>AAAA</data>"),
            "its tiles cannot be unpacked",
        ),
        (one("").replace("width='2'", "width='1e11'"), "the map is too large"),
        (map(&(TILES.replace("'1'", "'2'") + &layer("walls", 1, &[1]))), "tile 1 is in no tileset"),
        (map("<tileset firstgid='1' source='t.tsx'/>"), "level:3: cannot read the tileset t.tsx"),
        (
            map("<objectgroup><object id='9' x='1,5'/></objectgroup>"),
            "object 9 in layer ``: `x` must be a number",
        ),
        (
            map(&("<group>".repeat(9999) + &"</group>".repeat(9999))),
            "groups nest more than 128 deep",
        ),
        (TILES.into(), "this is a tileset; import the map that uses it"),
    ];
    for (level, words) in cases {
        assert!(refusal(&level).contains(words), "{}", refusal(&level));
    }
}
