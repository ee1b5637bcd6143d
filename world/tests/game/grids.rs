//! Generators, sight, paths and turn order.

use magesoul_world::grid::{Going, Grid, Plan, Rect, Spot, Tiles, turn_order};

fn walking() -> Going {
    Going { over: Tiles::of(b".#+"), square: Tiles::of(b"+"), ..Going::default() }
}

fn drawn(rows: &[&str]) -> Grid {
    let mut grid = Grid::new(rows[0].len() as i32, rows.len() as i32, b' ').unwrap();
    for (row, y) in rows.iter().zip(0..) {
        row.bytes().zip(0..).for_each(|(tile, x)| grid.set((x, y), tile));
    }
    grid
}

/// So stairs can be put on any two.
fn assert_all_open_tiles_connect(grid: &mut Grid, seed: u64) {
    let open: Vec<Spot> = grid.find(walking().over, grid.area()).collect();
    grid.spread(&open[..1], &walking(), u16::MAX);
    assert_eq!(open.into_iter().find(|&spot| grid.steps(spot).is_none()), None, "seed {seed}");
}

#[test]
fn ten_thousand_levels_are_each_connected() {
    let mut grid = Grid::new(79, 22, b' ').unwrap();
    let plan = Plan { rooms: 14, loops: 4, ..Plan::default() };
    for seed in 0..10_000 {
        let rooms = grid.dig_rooms(&plan, seed);
        assert!((4..=14).contains(&rooms.len()), "seed {seed}");
        assert!(
            rooms
                .iter()
                .all(|room| (3..=14).contains(&room.floor.width) && (3..=6).contains(&room.floor.height))
        );
        assert_all_open_tiles_connect(&mut grid, seed);
    }
    for seed in 0..1000 {
        grid.dig_maze(grid.area(), seed);
        assert_all_open_tiles_connect(&mut grid, seed);
    }
}

#[test]
fn a_seed_digs_one_level_and_any_size_is_safe() {
    let tiles = |width, height, seed| {
        let mut grid = Grid::new(width, height, b' ').unwrap();
        grid.dig_maze(Rect { x: -3, y: 1, width: 999, height: 4 }, seed);
        grid.dig_rooms(&Plan::default(), seed);
        grid.spots(grid.area()).map(|spot| grid.tile(spot)).collect::<Vec<_>>()
    };
    assert_eq!(tiles(60, 20, 5), tiles(60, 20, 5));
    assert_ne!(tiles(60, 20, 5), tiles(60, 20, 6));
    (1..14).for_each(|width| {
        (1..14).for_each(|height| assert_eq!(tiles(width, height, 1).len() as i32, width * height))
    });
}

#[test]
fn a_lit_room_is_seen_whole_from_its_door_and_a_dark_one_a_step_at_a_time() {
    let mut grid = drawn(&["----------- ", "|.........| ", "|.........| ", "-+--------- ", " ###########"]);
    let room = Rect { x: 0, y: 0, width: 11, height: 4 };
    let clear = Tiles::of(b".#");
    let seen = |grid: &mut Grid, from| {
        grid.look(from, clear, 1);
        grid.spots(room).filter(|&spot| grid.sees(spot)).count()
    };
    assert_eq!(seen(&mut grid, (5, 1)), 9);
    grid.light(room, true);
    assert_eq!([(5, 1), (1, 3), (1, 4)].map(|from| seen(&mut grid, from)), [44, 44, 3]);
    grid.memorise(false, |tile| tile);
    assert_eq!([(1, 3), (5, 1)].map(|spot| grid.recall(spot)), *b"+ ");
    let restored = Grid::restored(grid.saved()).unwrap();
    assert!(restored.is_lit((10, 3)) && !restored.is_lit((11, 3)) && restored.recall((1, 3)) == b'+');
}

#[test]
fn a_path_takes_doors_squarely_and_goes_round() {
    let grid = drawn(&["..|..", "..+..", "..|.."]);
    assert_eq!(grid.path((1, 0), &[(3, 0)], &walking()), Some(vec![(1, 1), (2, 1), (3, 1), (3, 0)]));
    assert_eq!(grid.path((1, 0), &[(3, 0)], &Going { avoiding: vec![(2, 1)], ..walking() }), None);
    assert_eq!(grid.path((1, 0), &[(3, 0)], &Going { by_memory: true, ..walking() }), None);
}

#[test]
fn a_door_that_is_remembered_as_something_else_is_still_taken_squarely() {
    let mut grid = drawn(&["..|..", "..+..", "..|.."]);
    for spot in [(1, 0), (1, 1), (2, 1), (3, 1), (3, 0)] {
        grid.remember(spot, b'.');
    }
    let going = Going { by_memory: true, ..walking() };
    assert_eq!(grid.path((1, 0), &[(3, 0)], &going), Some(vec![(1, 1), (2, 1), (3, 1), (3, 0)]));
}

#[test]
fn the_quick_act_first_and_oftener() {
    let mut actors = [(6, 0), (12, 0), (30, 0)];
    assert_eq!(turn_order(&mut actors, 12), [2, 2, 1]);
    assert_eq!(turn_order(&mut actors, 12), [2, 2, 0, 1, 2]);
}
