//! The colours of every picture. A test holds them to the style sheet's light theme.

/// The share of its colour that one of several classes lays over its territory.
pub const TERRITORY_STRENGTH: f64 = 0.24;

/// Red, green and blue, as a value in CSS.
pub fn hexadecimal([red, green, blue]: [u8; 3]) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// A colour, by what it means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour {
    /// Its name in the style sheets.
    pub variable: &'static str,
    light: &'static str,
}

/// Where a picture takes its colours from.
#[derive(Clone, Copy, PartialEq)]
pub enum Palette {
    /// The page's theme.
    Page,
    /// The light theme, written out, as a saved picture has no style sheet.
    File,
}

impl Colour {
    pub const PAPER: Self = Self::new("--paper", "#fff");
    pub const WASH: Self = Self::new("--wash", "#f6f6f4");
    pub const INK: Self = Self::new("--ink", "#1d2129");
    pub const QUIET: Self = Self::new("--quiet", "#5f6672");
    pub const RULE: Self = Self::new("--rule", "#d9dbdf");
    pub const WIRE: Self = Self::new("--wire", "#a9aeb8");
    pub const TRUE: Self = Self::new("--true", "#1f66b5");
    pub const TRUE_FILL: Self = Self::new("--true-fill", "#d9e8f8");
    pub const TRUE_TILE: Self = Self::new("--true-tile", "#6ea5de");
    pub const FALSE: Self = Self::new("--false", "#c24e06");
    pub const FALSE_FILL: Self = Self::new("--false-fill", "#fde9d8");
    pub const LIT: Self = Self::new("--lit", "#7b32b8");
    pub const WRONG: Self = Self::new("--wrong", "#c4175c");
    pub const NAVY: Self = Self::new("--layers-a", "#2c3345");
    pub const TEAL: Self = Self::new("--layers-b", "#0d7f72");
    pub const SLATE: Self = Self::new("--layers-d", "#78829a");
    pub const GOLD: Self = Self::new("--series-c", "#d6a400");
    pub const MAUVE: Self = Self::new("--mauve", "#b8529e");

    const fn new(variable: &'static str, light: &'static str) -> Self {
        Self { variable, light }
    }

    /// The colour of a class. The first two are those of False and True.
    pub fn of_class(class: usize) -> Self {
        let all = [Self::FALSE, Self::TRUE, Self::TEAL, Self::GOLD, Self::MAUVE, Self::NAVY];
        all[class % all.len()]
    }

    /// As a value in CSS.
    pub fn css(self, palette: Palette) -> String {
        match palette {
            Palette::Page => format!("var({})", self.variable),
            Palette::File => self.light.to_owned(),
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_colour_is_the_style_sheets() {
        let sheet = std::fs::read_to_string("style/base.css").unwrap();
        let colours = include_str!("palette.rs")
            .lines()
            .filter(|line| line.trim().starts_with("pub const") && line.contains("Self::new"));
        let declarations: Vec<Vec<&str>> = colours.map(|line| line.split('"').collect()).collect();
        assert!(declarations.len() > 10);
        for parts in declarations {
            assert!(sheet.contains(&format!("{}: {};", parts[1], parts[3])), "{parts:?}");
        }
    }
}
