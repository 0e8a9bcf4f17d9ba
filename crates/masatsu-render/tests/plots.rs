//! Plots of speed and energy, read back against their own axes.

use masatsu::{Recording, Vec2};
use masatsu_render::{Options, Picture};
use masatsu_scene::Scene;

fn plots(scene: &str) -> String {
    let (mut scene, mut recording) = (Scene::parse(scene, 1).unwrap(), Recording::paths_only());
    scene.world.record(scene.limit(None), &mut recording).unwrap();
    let svg = Picture::of_plots(&scene, &recording, &Options::default()).to_svg();
    assert!(!svg.contains("NaN") && !svg.contains("inf"));
    svg
}

/// The lines of this width in the plot called `name`, in the units that its ticks give.
fn curves(svg: &str, name: &str, width: &str) -> Vec<Vec<Vec2>> {
    let points = |line: &str| -> Vec<Vec2> {
        let numbers = line.split('"').nth(1).unwrap().split_whitespace();
        let numbers: Vec<f64> = numbers.map(|it| it.parse().unwrap()).collect();
        numbers.chunks(2).map(|at| Vec2::new(at[0], at[1])).collect()
    };
    let (axes, rest) = svg.split_once(&format!(">{name}</text>\n")).unwrap();
    let axes: Vec<_> = axes.rsplit(">speed<").next().unwrap().lines().collect();
    let scale = |anchor: &str, axis: usize| {
        let ticks = axes.windows(2).filter(|it| it[1].contains(anchor)).filter_map(|it| {
            let value: f64 = it[1].split(['>', '<']).nth(2)?.parse().ok()?;
            Some((points(it[0])[0].to_array()[axis], value))
        });
        let ticks: Vec<_> = ticks.collect();
        let (first, last) = (ticks[0], ticks[ticks.len() - 1]);
        move |pixel: f64| first.1 + (last.1 - first.1) * (pixel - first.0) / (last.0 - first.0)
    };
    let (time, value) = (scale("\"middle\"", 0), scale("\"end\"", 1));
    let drawn = rest.lines().take_while(|line| line.starts_with("<polyline"));
    let drawn = drawn.filter(|line| line.contains(&format!("width=\"{width}\""))).map(points);
    let in_plot = drawn.filter(|line| line[0].y < 510.0);
    in_plot.map(|line| line.iter().map(|at| Vec2::new(time(at.x), value(at.y))).collect()).collect()
}

#[test]
fn a_ball_that_slides_and_then_rolls_has_the_speed_and_energy_of_the_closed_form() {
    let svg = plots(
        "gravity = 1\nfloor = { friction = 1, rolling_friction = 0.5 }
        bodies = [{ kind = 'ball', position = [0, 0], radius = 0.1, mass = 2, velocity = [7, 0] }]",
    );
    let speed = |time: f64| if time < 2.0 { 7.0 - time } else { 6.0 - 0.5 * time };
    let energy = |time: f64| speed(time).powi(2) + 0.4 * speed(time).min(2.5 * time).powi(2);
    let [speeds] = &curves(&svg, "speed", "1.8")[..] else { panic!("{svg}") };
    assert_eq!(speeds.len(), 3);
    assert!(speeds.iter().all(|at| (at.y - speed(at.x)).abs() < 0.05), "{speeds:?}");
    assert!((speeds[2].x - 12.0).abs() < 0.02);
    let energies = &curves(&svg, "kinetic energy", "1.8")[0];
    assert!(energies.len() > 10 && energies.iter().all(|at| (at.y - energy(at.x)).abs() < 0.4));
    assert!(!svg.contains("all bodies"));
}

#[test]
fn the_total_counts_every_body_of_a_crowd_and_the_legend_names_the_liveliest() {
    let disc = |k| {
        let speed = if k == 149 { 10 } else { 2 };
        format!(
            "{{ name = '<{k}>', position = [0, {k}], radius = 0.1, mass = 1, velocity = [{speed}, 0] }}"
        )
    };
    let bodies: Vec<_> = (0..150).map(disc).collect();
    let svg = plots(&format!("bodies = [{}]", bodies.join(",")));
    assert!((curves(&svg, "kinetic energy", "3.6")[0][0].y - 348.0).abs() < 2.0);
    assert_eq!([".8", "1.8"].map(|width| curves(&svg, "speed", width).len()), [142, 8]);
    assert!(svg.contains(">&lt;149&gt;<") && svg.contains(">142 others<"));
}

#[test]
fn a_run_in_which_nothing_moves_still_has_axes() {
    for scene in ["gravity = 1", "bodies = [{ position = [0, 0], radius = 1 }]"] {
        assert!(plots(scene).contains(">kinetic energy<"));
    }
}
