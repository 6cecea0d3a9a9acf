//! First drafts, wired from given atoms a whole AND at a time. They find what growing by single atoms cannot, such as an
//! XOR, in which no atom is of use without the others.

use super::draft::{Draft, DraftWiring};
use super::examples::Examples;
use super::fit::SoftAtom;
use crate::base::bits::BitSet;
use crate::base::job::pause;
use crate::circuit::Op;

const LONGEST_CLAUSE: usize = 4;

/// An AND of sides, and the examples at which it holds.
#[derive(Clone)]
struct SideClause {
    sides: Vec<usize>,
    holds: BitSet,
}

/// Drafts of up to `most_atoms`, each with one AND more than the one before.
pub async fn drafts(atoms: &[SoftAtom], examples: &Examples<'_>, most_atoms: usize) -> Vec<Draft> {
    let sides: Vec<SoftAtom> = atoms.iter().flat_map(|atom| [atom.clone(), atom.opposite(&examples.numbers)]).collect();
    let holds = |side: &SoftAtom| BitSet::of(&side.chances.values()[..examples.rows.len()], |&chance| chance >= 0.5);
    let clauses = all_clauses(&sides.iter().map(holds).collect::<Vec<_>>());
    let of_class = |class: usize| (class, BitSet::of(examples.rows, |(_, given)| *given == class));
    let mut drafts = Vec::new();
    for &otherwise in examples.classes().iter().take(2) {
        // The examples of each class that no clause has taken yet, with those that are right as they are in front.
        let others = examples.classes().into_iter().filter(|&class| class != otherwise);
        let mut left: Vec<(usize, BitSet)> = [otherwise].into_iter().chain(others).map(of_class).collect();
        let mut cases: Vec<(usize, Vec<Vec<usize>>)> = Vec::new();
        while let Some((class, clause)) = most_gainful(&clauses, &left).await {
            left.iter_mut().for_each(|(_, rows)| *rows = rows.with(&clause.holds, false));
            match cases.iter_mut().find(|(other, _)| *other == class) {
                Some((_, clauses)) => clauses.push(clause.sides.clone()),
                None => cases.push((class, vec![clause.sides.clone()])),
            }
            let mut used = Vec::new();
            let wired =
                cases.iter().filter_map(|(class, clauses)| Some((*class, factored(clauses.clone(), &mut used)?)));
            let cases = wired.collect();
            if used.len() > most_atoms {
                break;
            }
            drafts.push(Draft { cases, otherwise, atoms: used.iter().map(|&side| sides[side].clone()).collect() });
        }
    }
    drafts
}

/// Every short AND that holds somewhere.
fn all_clauses(sides: &[BitSet]) -> Vec<SideClause> {
    let mut clauses: Vec<SideClause> = Vec::new();
    for (side, holds) in sides.iter().enumerate() {
        let longer = clauses.iter().filter(|clause| clause.sides.len() < LONGEST_CLAUSE).map(|clause| SideClause {
            sides: [&clause.sides[..], &[side]].concat(),
            holds: clause.holds.with(holds, true),
        });
        let alone = SideClause { sides: vec![side], holds: holds.clone() };
        let new: Vec<SideClause> = longer.chain([alone]).filter(|clause| !clause.holds.is_empty()).collect();
        clauses.extend(new);
    }
    clauses
}

/// The class and the clause that put most examples right for their atoms, if any do. An example that is taken wrongly
/// counts double, since no later clause can mend it.
async fn most_gainful<'a>(clauses: &'a [SideClause], left: &[(usize, BitSet)]) -> Option<(usize, &'a SideClause)> {
    let mut best = (0.0, None);
    for (class, rows) in &left[1..] {
        for clause in clauses {
            let gain = clause.holds.shared(rows) as f64 - 2.0 * clause.holds.shared(&left[0].1) as f64;
            let worth = gain / (2 + clause.sides.len()) as f64;
            if worth > best.0 {
                best = (worth, Some((*class, clause)));
            }
        }
        pause().await;
    }
    best.1
}

/// The OR of some ANDs, with common sides taken out. Each use of a side is added to `used`, as an atom of its own.
fn factored(mut clauses: Vec<Vec<usize>>, used: &mut Vec<usize>) -> Option<DraftWiring> {
    let mut branches = Vec::new();
    while let Some(&common) =
        clauses.iter().flatten().max_by_key(|side| clauses.iter().filter(|clause| clause.contains(side)).count())
    {
        let mut rests: Vec<Vec<usize>> = clauses.extract_if(.., |clause| clause.contains(&common)).collect();
        rests.iter_mut().for_each(|rest| rest.retain(|&side| side != common));
        let first = DraftWiring::Atom(used.len());
        used.push(common);
        let rest = if rests.iter().any(Vec::is_empty) { None } else { factored(rests, used) };
        branches.extend(DraftWiring::gate(Op::And, [first].into_iter().chain(rest)));
    }
    DraftWiring::gate(Op::Or, branches)
}
