//! Fills an outline by the even-odd rule, as the engine finds the inside of a zone.

use egui::{Color32, Mesh, Pos2, Shape, Stroke, pos2};
use i_triangle::float::triangulatable::Triangulatable;
use i_triangle::i_overlay::{core::fill_rule::FillRule, float::simplify::SimplifyShape};
use masatsu::Vec2;

/// The shapes that paint the inside of `outline`, which may touch or cross itself.
pub fn filled(outline: Vec<Pos2>, color: Color32) -> Vec<Shape> {
    // A mesh has jagged edges, and a line has smooth ones.
    let edge = |points| Shape::closed_line(points, Stroke::new(1.0, color));
    let narrow = |&[x, y]: &[f64; 2]| pos2(x as f32, y as f32);
    // The library panics on a point that is not finite.
    let finite = outline.iter().filter(|point| point.is_finite());
    let corners: Vec<_> = finite.map(|point| [point.x, point.y].map(f64::from)).collect();
    let parts = corners.simplify_shape(FillRule::EvenOdd);
    if parts.is_empty() {
        // Too thin to have an inside at this zoom.
        return vec![edge(outline)];
    }
    let triangles = parts.triangulate();
    let mut mesh = Mesh { indices: triangles.triangle_indices(), ..Mesh::default() };
    triangles.points().iter().for_each(|point| mesh.colored_vertex(narrow(point), color));
    let edges = parts.iter().flatten().map(|contour| edge(contour.iter().map(narrow).collect()));
    [mesh.into()].into_iter().chain(edges).collect()
}

/// The corners and triangles of what is inside an odd number of `outlines`, in the scene's units.
pub fn triangles(outlines: &[Vec<Vec2>]) -> (Vec<Vec2>, Vec<u32>) {
    let corners = |line: &Vec<Vec2>| line.iter().map(|at| at.to_array()).collect::<Vec<_>>();
    let outlines: Vec<_> = outlines.iter().map(corners).collect();
    let triangles = outlines.simplify_shape(FillRule::EvenOdd).triangulate();
    (triangles.points().iter().map(|&at| at.into()).collect(), triangles.triangle_indices())
}

#[cfg(test)]
mod tests {
    use masatsu::{Surface, World, Zone};

    use super::*;

    const PENTAGRAM: &[[i8; 2]] = &[[0, 9], [5, -7], [-8, 3], [8, 3], [-5, -7]];
    const BOW_TIE: &[[i8; 2]] = &[[-8, -6], [8, 6], [8, -6], [-8, 6]];
    #[rustfmt::skip]
    const KEYHOLE: &[[i8; 2]] = &[
        [-8, -8], [8, -8], [8, 8], [-8, 8], [-8, -4],
        [-4, -4], [4, -4], [4, 4], [-4, 4], [-4, -4], [-8, -4],
    ];

    fn shapes(outline: &[[i8; 2]]) -> Vec<Shape> {
        filled(outline.iter().map(|&[x, y]| pos2(x.into(), y.into())).collect(), Color32::BLUE)
    }

    fn coats(mesh: &Mesh, point: Pos2) -> usize {
        let covers = |triangle: &&[u32]| {
            let [a, b, c] = [0, 1, 2].map(|k| mesh.vertices[triangle[k] as usize].pos - point);
            let sides = [(a, b), (b, c), (c, a)].map(|(from, to)| from.x * to.y > from.y * to.x);
            sides == [sides[0]; 3]
        };
        mesh.indices.chunks(3).filter(covers).count()
    }

    #[test]
    fn triangles_cover_once_what_the_engine_feels() {
        for outline in [PENTAGRAM, BOW_TIE, KEYHOLE] {
            let mut world = World::new(Surface::default()).unwrap();
            world.add_zone(Zone::polygon(outline.iter().map(|at| at.map(f64::from)))).unwrap();
            let Shape::Mesh(mesh) = &shapes(outline)[0] else { panic!("no mesh") };
            // The offsets keep the samples off the edges.
            let steps = || (-20..20_i8).map(|k| f32::from(k) / 2.0);
            for point in steps().flat_map(|x| steps().map(move |y| pos2(x + 0.137, y + 0.291))) {
                let felt = world.zones_at([point.x, point.y].map(f64::from)).count();
                assert_eq!(coats(mesh, point), felt, "{outline:?} at {point}");
            }
        }
    }

    #[test]
    fn a_spike_with_no_width_is_left_out() {
        let spiked = shapes(&[[0, 0], [4, 0], [9, 0], [4, 0], [4, 4], [0, 4]]);
        assert_eq!(Shape::Vec(spiked).visual_bounding_rect().max, pos2(4.5, 4.5));
    }

    #[test]
    fn an_area_thinner_than_a_pixel_is_a_line() {
        let sliver = shapes(&[[0, 0], [9, 0]]);
        assert_eq!(Shape::Vec(sliver).visual_bounding_rect().size(), egui::vec2(10.0, 1.0));
        assert!(matches!(shapes(&[[3, 3]])[..], [Shape::Path(_)]));
    }
}
