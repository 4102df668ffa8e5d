//! A set of pieces: their names, colours, weights and outlines.

use super::Outline;

/// A piece's place in its set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kind(u8);

impl Kind {
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// A named colour takes its shade from the theme.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Color {
    Cyan,
    Yellow,
    Purple,
    Green,
    Red,
    Blue,
    Orange,
    Pink,
    Gray,
    Rgb(u8, u8, u8),
}

impl Color {
    /// The colours of I, O, T, S, Z, J and L.
    pub const STANDARD: [Self; 7] =
        [Self::Cyan, Self::Yellow, Self::Purple, Self::Green, Self::Red, Self::Blue, Self::Orange];
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Definition {
    pub name: char,
    pub color: Color,
    /// In millionths. A piece without one weighs 1.
    pub weight: Option<u64>,
    pub outline: Outline,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PieceSet {
    definitions: Vec<Definition>,
    /// The set is the standard seven pieces, in any order, colour and weight.
    is_tetrominoes: bool,
}

impl PieceSet {
    pub const MAX_PIECES: usize = 64;
    pub(super) const TETROMINOES: &str = "IOTSZJL";

    /// From 1 to [`Self::MAX_PIECES`] definitions, with different names and some weight between them.
    pub fn new(definitions: Vec<Definition>) -> Self {
        let standard = Self::tetrominoes().definitions;
        let is_there = |piece: &Definition| {
            definitions
                .iter()
                .any(|given| given.name == piece.name && given.outline == piece.outline)
        };
        Self {
            is_tetrominoes: definitions.len() == standard.len() && standard.iter().all(is_there),
            definitions,
        }
    }

    pub fn tetrominoes() -> Self {
        // Every default of the settings has this set, and reading it is much of their cost.
        static SET: std::sync::LazyLock<PieceSet> =
            std::sync::LazyLock::new(PieceSet::read_tetrominoes);
        SET.clone()
    }

    fn read_tetrominoes() -> Self {
        let drawings = ["xxxx", "xx/xx", ".x./xxx", ".xx/xx.", "xx./.xx", "x../xxx", "..x/xxx"];
        let definition = |((name, color), drawing)| Definition {
            name,
            color,
            weight: None,
            outline: Outline::drawn(drawing),
        };
        let definitions =
            Self::TETROMINOES.chars().zip(Color::STANDARD).zip(drawings).map(definition);
        Self { definitions: definitions.collect(), is_tetrominoes: true }
    }

    /// Whether the rules that some systems have for the tetrominoes apply.
    pub fn is_tetrominoes(&self) -> bool {
        self.is_tetrominoes
    }

    /// Makes the set play just as it is drawn, whatever its pieces are.
    pub fn treat_as_custom(&mut self) {
        self.is_tetrominoes = false;
    }

    pub fn has_weights(&self) -> bool {
        self.definitions.iter().any(|definition| definition.weight.is_some())
    }

    pub fn definitions(&self) -> &[Definition] {
        &self.definitions
    }

    pub fn kinds(&self) -> impl Iterator<Item = Kind> + use<> {
        (0..self.definitions.len() as u8).map(Kind)
    }

    /// The piece of that name, or else the one whose name differs only in case.
    pub fn named(&self, name: char) -> Option<Kind> {
        let alike = |&kind: &Kind| self[kind].name.to_lowercase().eq(name.to_lowercase());
        self.kinds().find(|&kind| self[kind].name == name).or_else(|| self.kinds().find(alike))
    }

    /// The piece that this one is in a mirror, or else itself.
    pub fn mirror_of(&self, kind: Kind) -> Kind {
        let is_twin = |&twin: &Kind| self[twin].outline.mirrors(&self[kind].outline);
        [kind].into_iter().chain(self.kinds()).find(is_twin).unwrap_or(kind)
    }

    pub fn names(&self) -> String {
        self.definitions.iter().map(|definition| definition.name).collect()
    }
}

impl std::ops::Index<Kind> for PieceSet {
    type Output = Definition;

    fn index(&self, kind: Kind) -> &Definition {
        &self.definitions[kind.index()]
    }
}
