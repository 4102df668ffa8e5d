//! The settings that make up a position, and the ways that the editor replaces them.

use super::{
    Assignment, BoardText, Layer, Origin, PageChoice, Refusal, Setting, Setup, Value, resolve,
};
use crate::game::Mode;
use crate::notation::fumen;
use crate::notation::job::FieldFile;

const POSITION: [Setting; 6] = [
    Setting::Width,
    Setting::Height,
    Setting::Pieces,
    Setting::Board,
    Setting::Queue,
    Setting::Held,
];

impl Layer {
    pub fn position_of(setup: &Setup) -> Self {
        Self::of(POSITION.into_iter().filter_map(|setting| setup.value(setting)))
    }

    pub fn chooses_a_position(&self) -> bool {
        POSITION.into_iter().any(|setting| self.has(setting))
    }

    pub fn remove_position(&mut self) {
        for setting in [Setting::Board, Setting::Page, Setting::Queue, Setting::Held] {
            self.remove(setting);
        }
    }

    /// Reads columns and rows, as in `12x18`.
    pub fn of_size(text: &str) -> Result<Self, String> {
        let sides = text.split_once(['x', 'X', '×']);
        let (width, height) = sides.ok_or("use columns and rows, as in 12x18")?;
        let mut size = Self::default();
        for (setting, text) in [(Setting::Width, width), (Setting::Height, height)] {
            let assigned = Assignment::read(setting, text, Origin::Flag);
            size.assign(assigned.map_err(|refusal| refusal.problem)?);
        }
        Ok(size)
    }

    /// Gives the well the size that this layer's board needs, unless the layer has set a size.
    pub fn fit_to_board(&mut self) {
        let Some(Value::Board(board)) = self.value(Setting::Board) else { return };
        let mut size = Vec::new();
        if fumen::is_meant(&board.text) {
            size.push(Value::Width(fumen::WIDTH));
        } else {
            let picture =
                FieldFile::read(&board.text).map_or(board.text.clone(), |file| file.picture);
            let rows = Vec::from_iter(picture.split_whitespace());
            let columns = rows.first().map_or(0, |row| row.chars().count());
            size.extend(Setting::Width.read(&columns.to_string()));
            if rows.len() as i32 > Setup::default().rules.height {
                size.extend(Setting::Height.read(&rows.len().to_string()));
            }
        }
        for value in size {
            if !self.has(value.setting()) {
                self.set(value, Origin::Options);
            }
        }
    }
}

impl Setup {
    /// This set-up's rules in a mode that takes any board, with this position and none of its own.
    /// The pieces stay unless the position names others.
    pub fn with_position(&self, mut position: Layer) -> Result<Self, Refusal> {
        let mut rules = Layer::like(self);
        for setting in POSITION.into_iter().filter(|&setting| setting != Setting::Pieces) {
            rules.remove(setting);
        }
        rules.remove(Setting::FiniteQueue);
        position.set(Value::Mode(Mode::Zen), Origin::Options);
        // Any position can be drawn, so one with a held piece brings hold with it.
        if matches!(position.value(Setting::Held), Some(Value::Held(Some(_)))) {
            position.set(Value::Hold(true), Origin::Options);
        }
        Ok(resolve(&[&rules, &position])?.setup)
    }

    /// The position in a fumen, its link, or rows of text. The text is never taken for a path.
    pub fn with_pasted_board(&self, text: &str) -> Result<Self, Refusal> {
        let mut position = Layer::of([Value::Board(BoardText { text: text.into(), file: None })]);
        position.fit_to_board();
        // A whole game starts with an empty page, and its end is the position to see.
        if fumen::pages(text).is_ok_and(|pages| pages[0].board.is_empty()) {
            position.set(Value::Page(Some(PageChoice::Last)), Origin::Options);
        }
        self.with_position(position)
    }

    /// An empty well of a size such as `12x18`, if this set-up's pieces fit it.
    pub fn resized(&self, size: &str) -> Result<Self, String> {
        self.with_position(Layer::of_size(size)?).map_err(|refusal| refusal.problem)
    }
}
