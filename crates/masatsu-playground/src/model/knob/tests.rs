use super::*;

/// A floor and a zone whose every friction is `times` its own.
fn world(times: f64) -> World {
    let keys = format!(
        "friction = [[0, {}], [2, {}]]\nstatic_friction = {}\n\
             rolling_friction = [[0, {}], [1, {}]]\n\
             heights = {{ min = [0, 0], max = [1, 1], rows = [[0, 0.1], [0, 0.2]] }}",
        0.25 * times,
        0.125 * times,
        0.5 * times,
        0.0625 * times,
        0.125 * times,
    );
    let text = format!("[floor]\n{keys}\n[[zones]]\ncenter = [0, 0]\nradius = 1\n{keys}");
    Scene::parse(&text, 0).unwrap().world
}

#[test]
fn tables_and_static_friction_follow_their_slider_and_come_back() {
    let (opening, mut tuned) = (world(1.0), world(1.0));
    let (zone, _) = opening.zones().next().unwrap();
    for times in [Some(4.0), Some(0.0), Some(0.5), None] {
        for kind in [Friction::Sliding, Friction::Rolling] {
            for knob in [Knob::Floor(kind), Knob::Zone(kind, zone)] {
                let value = times.map(|times| times * knob.value(&opening));
                knob.set(&mut tuned, &opening, value).unwrap();
            }
        }
        let holding = times.map(|times| times * Knob::Static.value(&opening));
        Knob::Static.set(&mut tuned, &opening, holding).unwrap();
        let expected = world(times.unwrap_or(1.0));
        assert_eq!(tuned.terrain(), expected.terrain());
        assert_eq!(tuned.zone(zone), expected.zone(zone));
    }
}

#[test]
fn restitutions_and_their_tables_keep_in_proportion_up_to_one_and_come_back() {
    let world = |[first, last, other]: [f64; 3]| {
        let table = format!("restitution = [[0, {first}], [2, {last}]]");
        let text = format!(
            "bodies = [{{ position = [0, 0], radius = 1, {table} }},
                           {{ position = [3, 0], radius = 1, restitution = {other} }}]
                 walls = [{{ center = [0, 0], radius = 5, {table} }},
                          {{ center = [0, 0], radius = 6, restitution = {other} }}]"
        );
        Scene::parse(&text, 0).unwrap().world
    };
    let (opening, mut tuned) = (world([0.5, 0.25, 0.75]), world([0.5, 0.25, 0.75]));
    for (value, expected) in [
        (Some(0.25), [0.25, 0.125, 0.375]),
        (Some(1.0), [1.0, 0.5, 1.0]),
        (None, [0.5, 0.25, 0.75]),
    ] {
        for knob in &Knob::all_for(&opening)[1..] {
            knob.set(&mut tuned, &opening, value).unwrap();
        }
        assert_eq!(tuned.table_hash(), world(expected).table_hash());
    }
}

#[test]
fn a_zone_of_no_friction_is_raised_with_its_static_friction() {
    let text = "zones = [{ center = [0, 0], radius = 1, friction = 0, static_friction = 0.25 }]";
    let opening = Scene::parse(text, 0).unwrap().world;
    let (mut tuned, (zone, _)) = (opening.clone(), opening.zones().next().unwrap());
    Knob::Zone(Friction::Sliding, zone).set(&mut tuned, &opening, Some(0.5)).unwrap();
    assert_eq!(tuned.zone(zone).unwrap().get_static_friction(), Some(0.75));
}
