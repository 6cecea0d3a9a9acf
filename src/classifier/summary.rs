//! A study's rule and its scores, as text.

use super::{Column, FittedRules, RuleStop, Schema, Study, TestScores};
use crate::analysis::short::rule::REFITS;
use crate::base::names::one_line;
use crate::base::text::percent;

impl FittedRules {
    /// The usual rule, with what its rows say of it.
    pub fn in_words(&self, study: &Study) -> String {
        let rule = self.rule(study, self.usual);
        let RuleStop { scores, tree, .. } = &self.stops[self.usual];
        let Schema { classes, columns, .. } = &rule.schema;
        let (commonest, constant) = &self.rivals.constant;
        let both = |rival: &TestScores| format!("{} and {}", percent(rival.agreement()), percent(rival.balanced()));
        let list = |title: &str, items: Vec<String>| format!("{title}: {}.", one_line(&items.join(", ")));
        let recalls = classes
            .iter()
            .zip(&scores.of_network)
            .map(|(class, kept)| format!("{class} {} of {}", kept.hits, kept.rows));
        let taken = rule.circuit.rows_by_case(study.rows.iter().map(|row| row.values));
        let is_used = |column: &Column| rule.used_columns().any(|(used, _)| used == column);
        let recurring = columns.iter().zip(&self.recurrence).filter(|(column, _)| is_used(column));
        let recurring: Vec<String> = recurring.map(|(column, count)| format!("{} {count}", column.name)).collect();
        let mut lines = vec![
            rule.outline().join("\n") + "\n",
            rule.claim(),
            format!(
                "A tree of its size gets {}. Always {} gets {}.",
                both(tree),
                one_line(&classes[*commonest]),
                both(constant)
            ),
            list("Test rows that keep the network's class", recalls.collect()),
            list("Rows that each case takes", taken.iter().map(ToString::to_string).collect()),
        ];
        lines.extend(
            (!recurring.is_empty())
                .then(|| list(&format!("Of {REFITS} other fits, those that use each column"), recurring)),
        );
        lines.push(self.guarantee(study, self.usual).in_words());
        lines.join("\n")
    }
}
