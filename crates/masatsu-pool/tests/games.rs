//! Real shots, judged. The rules alone are tested beside them, in `src/rules`.

use std::collections::HashSet;

use masatsu::{Aim, Strike, Vec2};
use masatsu_pool::Discipline::{self, EightBall, NineBall};
use masatsu_pool::{Error, Foul, Game, Noise, Stroke, Turn, Verdict};

const DIAMETER: f64 = 0.05715;
/// Two balls in line with the top side pocket.
const BEHIND: [f64; 2] = [0.0, 0.2];
const HANGING: [f64; 2] = [0.0, 0.5];

fn positions(discipline: Discipline, balls: &[(usize, [f64; 2])]) -> Vec<Option<Vec2>> {
    let mut positions = vec![None; discipline.ball_count()];
    balls.iter().for_each(|&(number, at)| positions[number] = Some(at.into()));
    positions
}

fn game(discipline: Discipline, balls: &[(usize, [f64; 2])]) -> Game {
    let mut game = Game::new(discipline, 0);
    game.set(&positions(discipline, balls), Turn::default()).unwrap();
    game
}

fn shoot(game: &mut Game, degrees: f64, speed: f64, height: f64) -> Verdict {
    let mut stroke = Stroke::new(degrees, speed);
    stroke.height = height;
    game.shoot(stroke.into()).unwrap()
}

#[test]
fn each_foul_is_called_and_gives_the_opponent_ball_in_hand() {
    let start = game(NineBall, &[(0, [0.0, 0.0]), (1, [0.2, 0.0]), (9, [-0.2, 0.0])]);
    let fouls = [
        (90.0, 1.0, Foul::Scratch),
        (45.0, 0.1, Foul::NoHit),
        (180.0, 2.0, Foul::WrongBall),
        (0.0, 0.3, Foul::NoRail),
    ];
    for (degrees, speed, foul) in fouls {
        let mut game = start.clone();
        assert_eq!(shoot(&mut game, degrees, speed, 0.0).foul, Some(foul));
        assert!(game.turn().player == 1 && game.turn().in_hand && game.positions()[0].is_some());
    }
    let mut game = Game::new(NineBall, 1);
    game.place([-0.7, 0.0]).unwrap();
    assert_eq!(shoot(&mut game, 0.0, 1.6, 0.0).foul, Some(Foul::WeakBreak));
}

#[test]
fn a_cushion_before_the_contact_neither_hides_the_first_ball_nor_counts_as_a_rail() {
    let start = game(NineBall, &[(0, [-1.1, 0.0]), (1, [-0.9, 0.0]), (9, [1.0, 0.5])]);
    let [soft, firm] = [0.7, 3.0].map(|speed| shoot(&mut start.clone(), 180.0, speed, 0.0));
    assert_eq!((soft.first_ball, soft.foul), (Some(1), Some(Foul::NoRail)));
    assert_eq!((firm.first_ball, firm.foul), (Some(1), None));
}

#[test]
fn the_last_ball_wins_and_ends_the_game() {
    for (discipline, last) in [(NineBall, 9), (EightBall, 8)] {
        let mut game = game(discipline, &[(0, BEHIND), (last, HANGING)]);
        assert!(shoot(&mut game, 90.0, 1.5, -0.3).potted.contains(last));
        assert_eq!(game.turn().winner, Some(0));
        assert_eq!(game.shoot(Stroke::new(0.0, 1.0).into()), Err(Error::GameOver));
    }
}

#[test]
fn following_the_last_ball_in_loses_eight_ball_but_spots_the_nine() {
    let mut eight = game(EightBall, &[(0, BEHIND), (8, HANGING)]);
    assert_eq!(shoot(&mut eight, 90.0, 1.5, 0.4).foul, Some(Foul::Scratch));
    assert_eq!(eight.turn().winner, Some(1));

    let mut nine = game(NineBall, &[(0, BEHIND), (9, HANGING)]);
    assert_eq!(shoot(&mut nine, 90.0, 1.5, 0.4).spotted, Some(9));
    assert_eq!(nine.positions(), positions(NineBall, &[(0, [-0.635, 0.0]), (9, [0.635, 0.0])]));
}

#[test]
fn a_spotted_ball_goes_behind_those_in_its_way_or_else_in_front() {
    for (count, expected) in [(2, 0.635 + 0.1 + DIAMETER), (7, 0.635 - DIAMETER)] {
        let mut balls = vec![(0, BEHIND), (9, HANGING), (8, [-0.635, 0.01])];
        balls.extend((0..count).map(|k| (k + 1, [0.635 + 0.1 * k as f64, 0.0])));
        let mut game = game(NineBall, &balls);
        shoot(&mut game, 90.0, 1.5, 0.4);
        assert!(game.positions()[9].unwrap().distance(Vec2::new(expected, 0.0)) < 0.001);
        let cue = game.positions()[0].unwrap();
        assert!(cue.distance(Vec2::new(-0.635, 0.01 - DIAMETER)) < 1e-6, "beside the head spot");
    }
}

#[test]
fn a_pot_on_an_open_table_takes_its_group() {
    let mut game = game(
        EightBall,
        &[(0, BEHIND), (12, HANGING), (13, [1.0, 0.0]), (8, [0.9, 0.0]), (2, [0.8, 0.0])],
    );
    shoot(&mut game, 90.0, 1.5, -0.3);
    assert_eq!((game.turn().player, game.turn().solids), (0, Some(1)));
    assert_eq!([0, 1].map(|player| Vec::from_iter(game.targets(player).iter())), [[13], [2]]);
}

#[test]
fn a_ball_in_hand_goes_to_the_nearest_place_allowed() {
    let mut game = Game::new(NineBall, 0).solo();
    assert_eq!(game.place([1.0, 9.0]), Ok(Vec2::new(-0.635, 0.635 - DIAMETER / 2.0)));
    shoot(&mut game, 180.0, 0.0, 0.0);
    assert_eq!(game.turn().player, 0, "alone, the turn never passes");
    let apex = game.positions()[1].unwrap();
    let place = game.place(apex - Vec2::new(0.01, 0.0)).unwrap();
    assert!((place.distance(apex) - DIAMETER).abs() < 1e-6);
    assert_eq!(shoot(&mut game, 0.0, 4.0, 0.0).foul, None);
    assert_eq!(game.place([0.0, 0.0]), Err(Error::NotInHand));
}

#[test]
fn racks_are_random_and_regular() {
    let mut orders = HashSet::new();
    for seed in 0..200 {
        let at = |game: &Game, number: usize| game.positions()[number].unwrap();
        let (eight, nine) = (Game::new(EightBall, seed), Game::new(NineBall, seed));
        let middle = Vec2::new(0.635 + 3f64.sqrt() * DIAMETER, 0.0);
        assert!(at(&eight, 8).distance(middle) < 0.001 && at(&nine, 9).distance(middle) < 0.001);
        assert!(at(&nine, 1).distance(Vec2::new(0.635, 0.0)) < 0.001);
        let corners: Vec<_> = (1..16).filter(|&n| at(&eight, n).y.abs() > 0.1).collect();
        assert!(matches!(corners[..], [1..8, 9..16]));
        orders.insert(corners);
    }
    assert!(orders.len() > 40, "of 49 pairs of corners");
}

#[test]
fn the_default_noise_is_the_error_that_aiming_assumes() {
    let (angle, speed, tip) = (0.25, 0.03, 0.02);
    assert_eq!(Noise::new(angle, speed, tip), Ok(Noise::default()));
    let aim = Aim::stop_at(Game::new(NineBall, 0).balls()[0], [0.0, 0.0]);
    assert_eq!(aim.angle_error(angle).speed_error(speed).tip_error(tip), aim);
}

#[test]
fn noise_has_the_deviations_asked_for_and_never_miscues() {
    let (noise, mut meant) = (Noise::new(2.0, 0.1, 0.03).unwrap(), Stroke::new(30.0, 4.0));
    let strokes: Vec<_> = (0..10_000).map(|seed| noise.apply(meant, seed)).collect();
    let errors = strokes.iter().map(|it| {
        [(it.degrees - 30.0) / 2.0, (it.speed - 4.0) / 0.4, it.side / 0.03, it.height / 0.03, 1.0]
    });
    for (i, j) in (0..4).flat_map(|i| (0..5).map(move |j| (i, j))) {
        let moment = errors.clone().map(|error| error[i] * error[j]).sum::<f64>() / 1e4;
        assert!((moment - f64::from(i == j)).abs() < 0.05, "{i}, {j}: {moment}");
    }
    (meant.side, meant.height) = (3.0, -4.0);
    for stroke in (0..100).map(|seed| noise.apply(meant, seed)) {
        assert!((0.35..0.500001).contains(&stroke.side.hypot(stroke.height)));
    }
    assert!(Noise::new(f64::NAN, 0.0, 0.0).is_err());
}

#[test]
fn a_refusal_says_why_and_changes_nothing() {
    let mut game = Game::new(NineBall, 3);
    let before = (game.world().state_hash(), game.turn(), game.positions().to_vec());
    let layouts: [(&[_], _); 7] = [
        (&[(0, BEHIND)], "ball 9 must be on the table"),
        (&[(9, BEHIND)], "the cue ball must be on the table"),
        (&[(0, BEHIND), (9, [0.01, 0.2])], "the cue ball overlaps ball 9"),
        (&[(0, BEHIND), (9, [0.5, 0.62])], "ball 9 overlaps a cushion"),
        (&[(0, BEHIND), (9, [0.0, 0.65])], "ball 9 is in a pocket"),
        (
            &[(0, BEHIND), (9, [0.5, 0.67])],
            "ball 9 is off the table, at (0.5, 0.67), and is not given as sunk",
        ),
        (
            &[(0, [f64::NAN, 0.0]), (9, BEHIND)],
            "the cue ball is off the table, at (NaN, 0.0), and is not given as sunk",
        ),
    ];
    for (balls, message) in layouts {
        let error = game.set(&positions(NineBall, balls), Turn::default()).unwrap_err();
        assert_eq!(error.to_string(), message);
    }
    let mut turn = game.turn();
    turn.player = 2;
    assert!(game.set_turn(turn).is_err() && game.set(&[], Turn::default()).is_err());
    assert!(game.scatter(0, 1).is_err() && game.scatter(10, 1).is_err());
    assert!(game.place([f64::NAN, 0.0]).is_err());
    for speed in [-1.0, f64::NAN, 1e300] {
        assert!(game.shoot(Strike::new([1.0, 0.0], speed)).is_err());
    }
    assert_eq!((game.world().state_hash(), game.turn(), game.positions().to_vec()), before);
}

#[test]
fn wild_games_finish_and_every_table_on_the_way_can_be_set_again() {
    let wild = Noise::new(180.0, 0.5, 0.3).unwrap();
    for (seed, discipline) in (0..60).zip([EightBall, NineBall].into_iter().cycle()) {
        let mut game = Game::new(discipline, seed);
        if seed % 3 == 0 {
            game.scatter(discipline.ball_count() - 1, seed).unwrap();
        }
        for shot in (0..3000).map(|shot| 3000 * seed + shot) {
            game.clone().set(game.positions(), game.turn()).unwrap();
            let in_world =
                game.world().bodies().map(|it| it.hole().is_none().then(|| it.position()));
            assert!(in_world.eq(game.positions().iter().copied()));
            if game.turn().winner.is_some() {
                break;
            }
            game.shoot(wild.apply(Stroke::new(0.0, 4.0), shot).into()).unwrap();
        }
        assert!(game.turn().winner.is_some(), "game {seed}");
    }
}
