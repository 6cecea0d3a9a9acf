//! From below: adds one atom at a time where it helps most, and keeps a few rival drafts of each size.

use super::ShortOptions;
use super::draft::{Draft, Loss};
use super::examples::Examples;
use super::fit::AtomFitter;
use crate::base::job::pause;
use crate::base::order::sort_by_number;
use crate::base::progress::Progress;

/// How many of the best drafts are kept, and how often each of their atoms is then refitted.
type Round = (usize, usize);

/// The best draft of each size, from one atom up. It ends early when next to no error is left. Each of `sketches` is a
/// rival at its own size.
pub async fn grow(
    examples: &Examples<'_>,
    sketches: &[Draft],
    options: &ShortOptions,
    progress: &Progress,
) -> Vec<Draft> {
    let classes = examples.classes();
    let constant = Draft::constant(classes[0]);
    if classes.len() < 2 {
        return vec![constant];
    }
    let numbers = &examples.numbers;
    let contest = async |drafts, rounds: &[Round], loss| contest(drafts, rounds, examples, loss, options.terms).await;
    let mut rivals = vec![constant.clone()];
    let mut path: Vec<Draft> = Vec::new();
    for size in 1..=options.atoms {
        let mut drafts = Vec::new();
        for mut opening in rivals.iter().flat_map(Draft::openings) {
            let stakes = opening.stakes(examples, size - 1);
            opening.atoms.extend(AtomFitter { numbers, stakes: &stakes, most_terms: options.terms }.afresh());
            drafts.extend((opening.atoms.len() == size).then_some(opening));
            pause().await;
        }
        let gentle = contest(drafts, &[(12, 1), (6, 2), (4, 2)], Loss::GENTLE).await;
        let sharp = contest(gentle.clone(), &[(4, 3), (2, 4)], Loss::SHARP).await;
        // A gentle loss would blur the atoms of a sketch that only help together.
        let sketched = sketches.iter().filter(|sketch| sketch.atoms.len() == size).cloned().collect();
        let sketched = contest(sketched, &[(1, 3)], Loss::SHARP).await;
        let sharp = ranked([sharp, sketched].concat(), 1, examples, Loss::SHARP);
        let Some(best) = sharp.first() else { break };
        // An early atom is often a compromise that later ones make needless.
        if let Some(smaller) = path.last_mut() {
            let drafts = (0..size - 1).map(|gone| best.without(gone)).collect();
            let found = contest(drafts, &[(2, 1), (1, 3)], Loss::SHARP).await;
            *smaller = ranked([found, vec![smaller.clone()]].concat(), 1, examples, Loss::SHARP).remove(0);
        }
        path.push(best.clone());
        rivals = gentle.into_iter().take(3).chain([best.clone()]).collect();
        progress.set((size * size) as f64 / (options.atoms * options.atoms) as f64);
        if best.misses(examples).iter().filter(|is_missed| **is_missed).count() * 1000 <= examples.rows.len() {
            break;
        }
    }
    if path.is_empty() { vec![constant] } else { path }
}

/// The drafts that last through all rounds, best first.
async fn contest(
    mut drafts: Vec<Draft>,
    rounds: &[Round],
    examples: &Examples<'_>,
    loss: Loss,
    most_terms: usize,
) -> Vec<Draft> {
    let numbers = &examples.numbers;
    for &(kept, sweeps) in rounds {
        drafts = ranked(drafts, kept, examples, loss);
        for draft in &mut drafts {
            for _ in 0..sweeps {
                draft.refit(examples, loss, |atom, stakes| AtomFitter { numbers, stakes, most_terms }.improved(atom));
                pause().await;
            }
        }
    }
    ranked(drafts, usize::MAX, examples, loss)
}

/// The cheapest few, without those whose equal cost shows them to be one draft written in two ways.
pub fn ranked(drafts: Vec<Draft>, count: usize, examples: &Examples, loss: Loss) -> Vec<Draft> {
    let mut costed: Vec<(f64, Draft)> = drafts.into_iter().map(|draft| (draft.cost(examples, loss), draft)).collect();
    sort_by_number(&mut costed, |costed| costed.0);
    costed.dedup_by(|later, earlier| later.0 - earlier.0 < 1e-3 * earlier.0);
    costed.into_iter().take(count).map(|(_, draft)| draft).collect()
}
