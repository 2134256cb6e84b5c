use super::support::panic_message;
use super::*;

pub fn square_mesh(side: f32) -> Mesh {
    let corners = Rect::new(0.0, 0.0, 1.0, 1.0).corners();
    Mesh::new(corners.map(|at| MeshVertex::new(at * side, (at.x, 1.0 - at.y))), [0, 1, 2, 0, 3, 2])
}

#[test]
fn a_square_mesh_looks_like_a_sprite() {
    let (sprite, _) = tree_with(Sprite::new(quarters(8)).at(52.0, 52.0).scale(4.0));
    let (mesh, _) = tree_with(square_mesh(64.0).textured(quarters(8)).at(20.0, 20.0));
    on_each_backend(|renderer| {
        let [sprite, mesh] =
            [&sprite, &mesh].map(|tree| renderer.draw_to_image(tree, Color::BLACK).unwrap());
        assert_picture(&mesh, 2, |at| Some(pixel(&sprite, at.x as u32, at.y as u32)));
    });
}

#[test]
fn vertex_colours_run_into_one_another() {
    let corners =
        [((0.5, 0.5), Color::RED), ((100.5, 0.5), Color::GREEN), ((0.5, 100.5), Color::BLUE)];
    check_drawn(
        Mesh::new(corners.map(|(at, color)| MeshVertex::colored(at, color)), 0..3),
        |image| {
            assert_pixels(image, &[(20, 40, Color::rgb(102, 51, 102)), (60, 60, Color::BLACK)]);
        },
    );
}

#[test]
fn a_translucent_mesh_shows_no_seam() {
    check_drawn(square_mesh(400.0).at(-100.3, 64.0).rotation(44.0).color(HALF_WHITE), |image| {
        assert_picture(image, 1, |_| Some(Color::GRAY));
    });
}

#[test]
fn moved_vertices_are_drawn_and_hit_at_once() {
    let (mut tree, mesh) = tree_with(square_mesh(20.0).at(-500.0, 0.0));
    tree.end_frame(0.0);
    assert_eq!(tree.pick((-490.0, 5.0)), Some(mesh.untyped()));
    tree.mesh_mut(mesh).vertices_mut().iter_mut().for_each(|vertex| vertex.position.x += 550.0);
    assert_eq!((tree.pick((-490.0, 5.0)), tree.pick((60.0, 5.0))), (None, Some(mesh.untyped())));
    on_each_backend(|renderer| {
        assert_eq!(light(&renderer.draw_to_image(&tree, Color::BLACK).unwrap()), 400.0);
    });
}

#[test]
fn a_vertex_that_is_not_finite_drops_only_its_own_triangles() {
    let mut mesh = square_mesh(100.0);
    mesh.vertices_mut()[1].position.x = f32::NAN;
    check_drawn(mesh, |image| {
        assert_pixels(image, &[(20, 80, Color::WHITE), (80, 20, Color::BLACK)])
    });
}

#[test]
fn bad_indices_panic_and_leave_the_mesh_alone() {
    let (mut tree, mesh) = tree_with(square_mesh(10.0));
    let three = [MeshVertex::colored(Vec2::ZERO, Color::RED); 3];
    let message = panic_message(|| tree.mesh_mut(mesh).set_triangles(&three, &[0, 1, 3]));
    assert_eq!(message, "indices[2] is 3, but the mesh has 3 vertices");
    assert_eq!(tree.mesh(mesh).unwrap().vertices().len(), 4);
    assert!(panic_message(|| _ = Mesh::new(three, [0, 1])).contains("three indices"));
}
