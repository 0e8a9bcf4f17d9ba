//! The course in its drawing's colours, the ball, and the line of text.

use bevy::camera::ScalingMode;
use bevy::prelude::*;
use bevy_masatsu::masatsu_scene::{self, Scene};
use bevy_masatsu::prelude::*;
use bevy_masatsu::{MasatsuGizmos, Space};

use crate::canvas::Canvas;
use crate::putting::Hint;
use crate::round::{Round, Sunk};

/// The longer side of the course's picture, in pixels.
const PICTURE_SIZE: f32 = 1200.0;
/// The room for the text, in the same pixels.
const MARGIN: f32 = 50.0;
const GRASS: masatsu_scene::Color = masatsu_scene::Color::new(46, 110, 60);

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, set_up)
        .add_observer(paint)
        .add_systems(Update, (caption, outlines, moving_walls));
}

fn set_up(mut commands: Commands, mut gizmos: ResMut<GizmoConfigStore>) {
    commands.spawn(Camera2d);
    commands.spawn(Text2d::default());
    gizmos.config_mut::<MasatsuGizmos>().0.enabled = false;
}

fn outlines(keys: Res<ButtonInput<KeyCode>>, mut gizmos: ResMut<GizmoConfigStore>) {
    gizmos.config_mut::<MasatsuGizmos>().0.enabled ^= keys.just_pressed(KeyCode::KeyD);
}

fn caption(ball: Single<(&Round, Option<&Hint>, &mut Visibility)>, mut text: Single<&mut Text2d>) {
    let (round, hint, mut visibility) = ball.into_inner();
    let news = match (&round.sunk, hint) {
        (Some(Sunk { is_in_cup: true, .. }), _) => "In the cup!",
        (Some(_), _) => "In the water, which costs a stroke.",
        (_, Some(Hint(Some(_)))) => "Follow the yellow line, or press Space to play it.",
        (_, Some(Hint(None))) => "No shot was found that sinks it from here.",
        _ => "Drag back and let go.   H: hint   R: restart   D: outlines",
    };
    let line = format!("Strokes: {}   {news}", round.strokes);
    text.reborrow().map_unchanged(|text| &mut text.0).set_if_neq(line);
    *visibility = if round.sunk.is_some() { Visibility::Hidden } else { Visibility::Inherited };
}

fn paint(
    ready: On<LevelReady>,
    (roots, levels): (Query<&LevelRoot>, Res<Assets<Level>>),
    (camera, text): (Single<Entity, With<Camera>>, Single<Entity, With<Text2d>>),
    physics: Res<Physics>,
    mut images: ResMut<Assets<Image>>,
    mut commands: Commands,
) -> Result {
    let scene = &levels.get(&roots.get(ready.entity)?.0).ok_or("no level")?.scene;
    let space = physics.space();
    let area = view(scene, space);
    // The size in Bevy's world of one of the picture's pixels.
    let pixel = area.size().max_element() / PICTURE_SIZE;

    let course = course(scene, Canvas::new(area, pixel, space)?).into_sprite(&mut images);
    let behind = Transform::from_translation(area.center().extend(-1.0));
    commands.entity(ready.entity).insert((course, behind));
    for body in scene.world.bodies() {
        let reach = (body.radius() * space.pixels_per_unit()) as f32 + pixel;
        let square = Rect::from_center_half_size(Vec2::ZERO, Vec2::splat(reach));
        let mut canvas = Canvas::new(square, pixel, space)?;
        canvas.fill(Hole::circle(body.radius()).0.shape(), scene.looks.body(body.id()));
        let entity = physics.entity(body.id()).ok_or("no entity")?;
        commands.entity(entity).insert(canvas.into_sprite(&mut images));
    }

    let margin = MARGIN * pixel;
    let (min_width, min_height) = (PICTURE_SIZE * pixel, area.height() + margin);
    let scaling_mode = ScalingMode::AutoMin { min_width, min_height };
    let projection =
        OrthographicProjection { scaling_mode, ..OrthographicProjection::default_2d() };
    let middle = Transform::from_xyz(area.center().x, area.center().y + margin / 2.0, 0.0);
    commands.entity(*camera).insert((Projection::from(projection), middle));
    let heading = Transform::from_xyz(area.center().x, area.max.y + margin / 2.0, 0.0);
    commands.entity(*text).insert(heading.with_scale(Vec3::splat(pixel)));
    Ok(())
}

/// The area that the level asks to have shown, or else one round its walls, holes and bodies.
fn view(Scene { world, looks, .. }: &Scene, space: Space) -> Rect {
    let walls = world.walls().flat_map(|(_, wall)| space.outline(wall.shape()));
    let others = world.holes().map(|(_, hole)| hole.center()).chain(world.positions());
    let points = walls.chain(others.map(|it| space.to_bevy(it)));
    let all = points.fold(Rect::EMPTY, |all, point| all.union_point(point));
    match looks.view() {
        Some([a, b]) => Rect::from_corners(space.to_bevy(a), space.to_bevy(b)),
        None => all.inflate(all.size().max_element().max(1.0) / 20.0),
    }
}

fn course(Scene { world, looks, .. }: &Scene, mut canvas: Canvas) -> Canvas {
    canvas.clear(looks.floor().unwrap_or(GRASS));
    for paint in looks.paint() {
        match paint.width() {
            Some(width) => canvas.line(paint.shape(), Some(paint.color()), width),
            None => canvas.fill(paint.shape(), Some(paint.color())),
        }
    }
    for (id, zone) in world.zones() {
        canvas.fill(zone.shape(), looks.zone(id));
    }
    for (id, hole) in world.holes().filter_map(|(id, _)| Some((id, world.shaped_hole(id).ok()?))) {
        canvas.fill(hole.shape(), looks.hole(id));
    }
    for (id, wall) in world.walls().filter(|(_, wall)| wall.get_motion().is_none()) {
        canvas.line(wall.shape(), looks.wall(id), 0.0);
    }
    canvas
}

fn moving_walls(walls: Query<(&Wall, &Transform)>, physics: Res<Physics>, mut gizmos: Gizmos) {
    for (Wall(wall), transform) in walls.iter().filter(|(wall, _)| wall.0.get_motion().is_some()) {
        let outline = physics.space().outline(wall.shape()).into_iter();
        gizmos.linestrip(outline.map(|it| transform.transform_point(it.extend(0.0))), Color::WHITE);
    }
}
