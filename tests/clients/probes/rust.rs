use facedown::Turn;
use facedown::game::{Move, View};

#[derive(Default)]
struct Bot {
    seen: u32,
}

impl facedown::Bot for Bot {
    const OBSERVES: bool = true;

    fn choose(&mut self, view: &View, turn: &mut Turn) -> Move {
        self.seen += 1;
        while turn.seed == 0 {}
        std::thread::sleep(std::time::Duration::from_millis(view.seat.into()));
        if view.bids.len() >= 2 {
            println!("giving up");
            let helper = std::thread::spawn(|| panic!("two bids are too many"));
            std::panic::resume_unwind(helper.join().unwrap_err());
        }
        if view.seat > 0 {
            turn.note = turn.time_left.to_string();
            return Move {
                count: 7,
                face: 6,
                ..Move::default()
            };
        }
        let padding = "é".repeat(1000);
        turn.note = format!("{} {} {} {padding}", self.seen, turn.seed, turn.table);
        view.legal_moves[view.bids.len()].clone()
    }

    fn observe(&mut self, view: &View) {
        assert!(view.bids.len() < 2, "two bids are too many");
        self.seen += view.seat;
    }
}

fn main() -> std::process::ExitCode {
    facedown::run::<Bot>()
}
