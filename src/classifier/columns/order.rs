//! The order of a column's categories, where their names leave no doubt of it.

use super::Categories;

/// Scales that English puts in one order only. Names for one step stand together.
const SCALES: [&[&str]; 4] = [
    &["none", "vlow verylow", "low", "med medium mid moderate", "high", "vhigh veryhigh"],
    &["tiny", "small", "med medium", "big large", "huge"],
    &["never", "rarely seldom", "sometimes", "often frequently", "usually", "always"],
    &["verypoor", "poor bad", "fair", "good", "vgood verygood", "excellent"],
];

impl Categories {
    /// The places of the values from the least up, if they are three or more steps of a scale such as low, medium and
    /// high, or amounts such as "10-19" and "5more". A missing value is left out.
    pub fn order(&self) -> Option<Vec<usize>> {
        let places = || (0..self.values.len()).filter(|&place| Some(place) != self.missing);
        let ordered = |rank: &dyn Fn(&str) -> Option<f64>| {
            let mut ranked: Vec<(f64, usize)> =
                places().map(|place| Some((rank(self.values[place].trim())?, place))).collect::<Option<_>>()?;
            ranked.sort_by(|left, right| left.0.total_cmp(&right.0));
            let is_scale = ranked.len() >= 3 && ranked.is_sorted_by(|left, right| left.0 < right.0);
            is_scale.then(|| ranked.into_iter().map(|(_, place)| place).collect())
        };
        // Bare numbers that a model takes for categories are codes.
        let are_codes = places().all(|place| self.values[place].trim().parse::<f64>().is_ok());
        let by_words = SCALES.iter().find_map(|scale| ordered(&|value| step_of(scale, value)));
        by_words.or_else(|| ordered(&amount_of).filter(|_| !are_codes))
    }
}

fn step_of(scale: &[&str], value: &str) -> Option<f64> {
    let word: String = value.to_lowercase().chars().filter(|letter| !" _-".contains(*letter)).collect();
    scale.iter().position(|step| step.split(' ').any(|name| name == word)).map(|step| step as f64)
}

/// The number that an amount starts at, such as 10 for "10-19". "<10" is just under that.
fn amount_of(value: &str) -> Option<f64> {
    if value.eq_ignore_ascii_case("more") {
        return Some(f64::INFINITY);
    }
    let is_digit = |letter: char| letter.is_ascii_digit() || letter == '.';
    let unsigned = value.trim_start_matches(['<', '>', '≤', '≥', '=', ' ']);
    let (digits, rest) = unsigned.split_at(unsigned.find(|letter| !is_digit(letter)).unwrap_or(unsigned.len()));
    let start: f64 = digits.parse().ok()?;
    let end = rest.strip_prefix(['-', '–']).and_then(|end| end.parse::<f64>().ok());
    let is_amount = end.map_or(["", "+", "more", " or more"].contains(&rest), |end| end >= start);
    let nudge = f64::from(value.starts_with('>')) - f64::from(value.starts_with(['<', '≤']));
    is_amount.then_some(start + 1e-6 * nudge)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scales_and_amounts_have_an_order_and_names_and_codes_have_none() {
        let ordered = |values: &str| {
            let categories = Categories::of(values.split(',').map(str::to_owned).collect());
            Some(categories.order()?.iter().map(|&place| &*categories.values[place]).collect::<Vec<_>>().join(","))
        };
        for (values, expected) in [
            ("high,low,med,Very high,", "low,med,high,Very high"),
            ("5more,2,3,4", "2,3,4,5more"),
            ("10-19,<10,20+", "<10,10-19,20+"),
            ("2,4,more", "2,4,more"),
        ] {
            assert_eq!(ordered(values).as_deref(), Some(expected));
        }
        for values in [
            "red,green,blue",
            "low,high",
            "low,med,big",
            "1,2,3",
            "1a,2b,3c",
            "low,med,medium",
            "2024-01,2025-01,2026-01",
        ] {
            assert_eq!(ordered(values), None, "{values}");
        }
    }
}
