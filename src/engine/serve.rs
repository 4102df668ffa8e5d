//! `tetris bot --tbp`: the bot as an engine for other programs.

use std::io::{BufRead, Write};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};

use super::clock;
use super::protocol::*;
use crate::board::{Board, Kind, Shapes};
use crate::game::{Mode, Rules, Streak, Ticks};
use crate::moves::{Position, View};
use crate::notation::{printable, quoted};

/// The game as the host has described it.
struct Known {
    position: Position,
    queue: Vec<Kind>,
    /// It is `None` unless the pieces come from a bag.
    bag: Option<Vec<Kind>>,
}

struct Server {
    rules: Arc<Rules>,
    shapes: Arc<Shapes>,
    time: Option<Ticks>,
    game: Option<Known>,
}

/// Answers a host until it quits or goes away.
pub fn serve(input: impl BufRead, mut output: impl Write, time: Option<Ticks>) -> Result<()> {
    let rules = Arc::new(Rules { mode: Mode::Versus, ..Rules::default() });
    // Not every host has a flip.
    let shapes = Arc::new(rules.shapes().without_flips());
    let mut server = Server { rules, shapes, time, game: None };
    let mut send =
        |message| output.write_all(line_of(&message).as_bytes()).and(output.flush()).is_ok();
    send(FromEngine::Info(Info {
        name: env!("CARGO_PKG_NAME").into(),
        version: env!("CARGO_PKG_VERSION").into(),
        features: vec!["randomizer".into()],
        ..Info::default()
    }));
    for (number, line) in (1_u64..).zip(lines(input)) {
        let place = || format!("standard input, line {number}");
        let message = read(line).with_context(place)?;
        if matches!(message, ToEngine::Quit) {
            break;
        }
        let Some(answer) = server.answer(message).with_context(place)? else { continue };
        let is_sent = send(answer);
        if !is_sent {
            break;
        }
    }
    Ok(())
}

fn read(line: Line) -> Result<ToEngine> {
    match line {
        Line::TooLong => bail!("the line is longer than any message"),
        Line::Text(line) if line.is_empty() => Ok(ToEngine::Unknown),
        Line::Text(line) => serde_json::from_str(&line).or_else(|error| {
            bail!(printable(&format!(
                "{} is not a message: {:.200}",
                quoted(&line),
                error.to_string()
            )))
        }),
    }
}

impl Server {
    fn answer(&mut self, message: ToEngine) -> Result<Option<FromEngine>> {
        match message {
            ToEngine::Rules { .. } => return Ok(Some(FromEngine::Ready)),
            ToEngine::Suggest if self.game.is_some() => {
                return Ok(Some(FromEngine::Suggestion { moves: self.moves() }));
            }
            ToEngine::Start(start) => self.game = Some(self.start(start)?),
            ToEngine::Play { r#move } => self.play(r#move)?,
            ToEngine::NewPiece { piece } => self.reveal(piece.kind(&self.rules.pieces)),
            ToEngine::Stop => self.game = None,
            ToEngine::Suggest | ToEngine::Quit | ToEngine::Unknown => {}
        }
        Ok(None)
    }

    fn start(&self, start: Start) -> Result<Known> {
        let set = &self.rules.pieces;
        let kinds = |letters: Vec<Letter>| letters.iter().map(|letter| letter.kind(set)).collect();
        let cell = |cell: &Option<char>| if cell.is_some() { '#' } else { '.' };
        let rows = start.board.iter().rev().flat_map(|row| row.iter().map(cell).chain(['\n']));
        let Ok(board) =
            Board::from_picture(&rows.collect::<String>(), WIDTH as i32, ROWS as i32, set)
        else {
            bail!("the board has more than {ROWS} rows");
        };
        let streak = Streak {
            clearing_pieces: start.combo.min(1000),
            difficult: start.back_to_back,
            difficult_clears: start.back_to_back.into(),
        };
        let in_hold = start.hold.map(|letter| letter.kind(set));
        let bag = match start.randomizer {
            Some(Randomizer::SevenBag { bag_state }) => Some(kinds(bag_state)),
            _ => None,
        };
        let position = Position::new(board.stack().clone(), streak, in_hold);
        Ok(Known { position, queue: kinds(start.queue), bag })
    }

    /// `None` if there is no piece, or no room for it.
    fn view(&self) -> Option<View> {
        let game = self.game.as_ref()?;
        let mut position = game.position.clone();
        let mut queue = game.queue.clone();
        // With no piece to come, the one in hold is all that can be played.
        if queue.is_empty() {
            queue.extend(position.in_hold.take());
        }
        let piece = self.shapes.spawn(&position.stack, self.rules.height, *queue.first()?)?;
        let is_begun = |bag: &Vec<Kind>| bag.len() < self.rules.pieces.kinds().count();
        Some(View {
            queue,
            bag: game.bag.clone().filter(is_begun).unwrap_or_default(),
            ..View::new(self.rules.clone(), self.shapes.clone(), position, piece)
        })
    }

    fn moves(&self) -> Vec<Move> {
        let Some(view) = self.view() else { return Vec::new() };
        let spent = self.time.map(clock::share_of);
        let ranked = view.ranked(spent.as_ref().map(|spent| spent as _));
        ranked.into_iter().map(Move::of).collect()
    }

    fn play(&mut self, played: Move) -> Result<()> {
        let Some(view) = self.view() else { return Ok(()) };
        let Some(game) = &mut self.game else { return Ok(()) };
        let placement = played.placement(&self.rules.pieces, &self.shapes);
        let at_hand = [Some(view.piece.kind), view.position.in_hold.or(view.queue.get(1).copied())];
        ensure!(
            at_hand.contains(&Some(placement.piece.kind)),
            "that piece is neither next nor in hold"
        );
        let fits = placement.piece.y < ROWS as i32
            && self.shapes.fits(&game.position.stack, placement.piece);
        ensure!(fits, "the piece does not fit there");
        game.position = view.after(&view.position, placement);
        game.queue = view.queue[std::mem::take(&mut game.position.used)..].to_vec();
        Ok(())
    }

    fn reveal(&mut self, kind: Kind) {
        let Some(game) = &mut self.game else { return };
        game.queue.push(kind);
        if let Some(bag) = &mut game.bag {
            if bag.is_empty() {
                bag.extend(self.rules.pieces.kinds());
            }
            bag.retain(|&left| left != kind);
        }
    }
}
