//! A true bound on an error, from rows that played no part in making or choosing what makes it.

use super::guarantee::{RISK, log_choose, log_sum};

/// The error that so few `misses` in so many independent `rows` rule out, with 95% confidence (Clopper and Pearson). It
/// holds for whichever of so many `choices` those rows were used to pick.
pub fn held_out_bound(misses: usize, rows: usize, choices: usize) -> f64 {
    let ways: Vec<f64> = (0..=misses).map(|count| log_choose(rows, count)).collect();
    let log_chance = |error: f64| {
        let [of_miss, of_hit] = [libm::log(error), libm::log1p(-error)];
        log_sum(
            ways.iter().enumerate().map(|(count, ways)| ways + count as f64 * of_miss + (rows - count) as f64 * of_hit),
        )
    };
    let (mut likely, mut unlikely) = (0.0_f64, 1.0);
    for _ in 0..30 {
        let error = likely.midpoint(unlikely);
        *(if log_chance(error) <= libm::log(RISK / choices as f64) { &mut unlikely } else { &mut likely }) = error;
    }
    unlikely
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_equals_the_quantile_of_the_beta_distribution() {
        // From SciPy's beta.ppf(1 − 0.05 / choices, misses + 1, rows − misses).
        for (misses, rows, choices, expected) in [
            (3, 114, 1, 0.0666081),
            (0, 30, 1, 0.0950339),
            (3, 114, 8, 0.0905801),
            (950, 20000, 1, 0.0500481),
            (9, 9, 1, 1.0),
        ] {
            assert!((super::held_out_bound(misses, rows, choices) - expected).abs() < 1e-6, "{misses} of {rows}");
        }
    }
}
