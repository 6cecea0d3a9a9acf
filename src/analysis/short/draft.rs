//! A short circuit in the making, whose atoms are True with some chance.
//!
//! Each atom is used once, so the chance of the right class is affine in any one atom's chance. That makes fitting one
//! atom a small regression.

use wide::f32x4;

use super::examples::Examples;
use super::fit::{SoftAtom, Stakes, TERM_COST};
use super::lanes::Lanes;
use super::{ShortCase, ShortCircuit};
use crate::circuit::{Atom, CircuitBuilder, NodeId, Op};

/// A loss that grows as the square of a chance of error up to about this size, and then as the chance itself. It is 1
/// for a sure error.
#[derive(Clone, Copy)]
pub struct Loss(f32);

impl Loss {
    /// Lets an atom stay unsure, from where it can still move far.
    pub const GENTLE: Self = Self(3.0);
    /// Makes each atom take sides, as it must in the end.
    pub const SHARP: Self = Self(0.15);

    fn scale(self) -> f32 {
        1.0 / ((1.0 + self.0 * self.0).sqrt() - self.0)
    }

    /// The size of an error that includes its weight, rounded off near 0.
    fn size(self, error: f32x4, weight: f32x4) -> f32x4 {
        (error * error + self.0 * self.0 * weight * weight).sqrt()
    }

    /// Stakes whose squared errors touch this loss from above at an atom, so that lowering them lowers it.
    pub fn near(self, atom: &SoftAtom, stakes: &Stakes, weights: &Lanes) -> Stakes {
        let factors = stakes.errors(&atom.chances).with(weights, |error, weight| {
            (0.5 * self.scale() * weight / (self.size(error, weight) + f32::MIN_POSITIVE)).sqrt()
        });
        Stakes { if_false: stakes.if_false.times(&factors), gain: stakes.gain.times(&factors) }
    }
}

/// How the atoms of one case are joined.
#[derive(Clone, PartialEq)]
pub enum DraftWiring {
    Atom(usize),
    /// Of at least two inputs, none of which is a gate of the same kind.
    Gate(Op, Vec<DraftWiring>),
}

impl DraftWiring {
    pub fn gate(op: Op, inputs: impl IntoIterator<Item = Self>) -> Option<Self> {
        let mut flat = Vec::new();
        for input in inputs {
            match input {
                Self::Gate(inner, nested) if inner == op => flat.extend(nested),
                other => flat.push(other),
            }
        }
        if flat.len() > 1 { Some(Self::Gate(op, flat)) } else { flat.pop() }
    }

    fn chance(&self, atom: &impl Fn(usize) -> Lanes) -> Lanes {
        match self {
            Self::Atom(place) => atom(*place),
            Self::Gate(op, inputs) => inputs[1..].iter().fold(inputs[0].chance(atom), |joined, input| match op {
                Op::And => joined.times(&input.chance(atom)),
                Op::Or => joined.with(&input.chance(atom), |left, right| left + right - left * right),
            }),
        }
    }

    /// Every way to join one more atom to a node, each with the kind of gate that joins it.
    pub fn with_atom(&self, new: usize, above: Option<Op>) -> Vec<(Op, Self)> {
        let ops = [Op::And, Op::Or].into_iter().filter(|&op| Some(op) != above);
        let mut ways: Vec<_> =
            ops.filter_map(|op| Some((op, Self::gate(op, [self.clone(), Self::Atom(new)])?))).collect();
        if let Self::Gate(op, inputs) = self {
            for (place, input) in inputs.iter().enumerate() {
                for (joining, changed) in input.with_atom(new, Some(*op)) {
                    let mut inputs = inputs.clone();
                    inputs[place] = changed;
                    ways.push((joining, Self::Gate(*op, inputs)));
                }
            }
        }
        ways
    }

    /// With another part in the place of one atom.
    pub fn replacing(&self, atom: usize, part: &Self) -> Self {
        match self {
            Self::Atom(place) => if *place == atom { part } else { self }.clone(),
            Self::Gate(op, inputs) => Self::Gate(*op, inputs.iter().map(|input| input.replacing(atom, part)).collect()),
        }
    }

    /// For each node, the atoms under it. The whole comes last.
    pub fn parts(&self) -> Vec<Vec<usize>> {
        match self {
            Self::Atom(place) => vec![vec![*place]],
            Self::Gate(_, inputs) => {
                let mut parts: Vec<Vec<usize>> = inputs.iter().flat_map(Self::parts).collect();
                parts.push(parts.iter().filter(|part| part.len() == 1).flatten().copied().collect());
                parts
            }
        }
    }

    /// Each two atoms that one gate joins, with its kind.
    pub fn siblings(&self) -> Vec<(Op, [usize; 2])> {
        let Self::Gate(op, inputs) = self else { return Vec::new() };
        let atoms =
            || inputs.iter().filter_map(|input| if let Self::Atom(place) = input { Some(*place) } else { None });
        let pairs = atoms()
            .flat_map(|first| atoms().filter(move |&second| first < second).map(move |second| (*op, [first, second])));
        pairs.chain(inputs.iter().flat_map(Self::siblings)).collect()
    }

    fn build(&self, atoms: &[Atom], builder: &mut CircuitBuilder) -> NodeId {
        match self {
            Self::Atom(place) => builder.new_atom(atoms[*place].clone()),
            Self::Gate(op, inputs) => {
                // Atoms first, since a rule is easier to read with its brackets last.
                let mut inputs: Vec<&Self> = inputs.iter().collect();
                inputs.sort_by_key(|input| matches!(input, Self::Gate(..)));
                let inputs: Vec<NodeId> = inputs.into_iter().map(|input| input.build(atoms, builder)).collect();
                builder.gate(*op, inputs)
            }
        }
    }

    /// Without one atom, and with the later ones renumbered.
    fn without(&self, gone: usize) -> Option<Self> {
        match self {
            Self::Atom(place) => (*place != gone).then(|| Self::Atom(place - usize::from(*place > gone))),
            Self::Gate(op, inputs) => Self::gate(*op, inputs.iter().filter_map(|input| input.without(gone))),
        }
    }

    /// By De Morgan's laws, the opposite of this, once its atoms are negated too.
    pub fn dual(&self) -> Self {
        match self {
            Self::Atom(_) => self.clone(),
            Self::Gate(op, inputs) => Self::Gate(dual(*op), inputs.iter().map(Self::dual).collect()),
        }
    }
}

/// The other kind of gate.
pub fn dual(op: Op) -> Op {
    if op == Op::And { Op::Or } else { Op::And }
}

/// An ordered list of cases, in which each atom is used once.
#[derive(Clone)]
pub struct Draft<A = SoftAtom> {
    /// Each with its class.
    pub cases: Vec<(usize, DraftWiring)>,
    pub otherwise: usize,
    pub atoms: Vec<A>,
}

impl<A: Clone> Draft<A> {
    pub fn constant(class: usize) -> Self {
        Self { cases: Vec::new(), otherwise: class, atoms: Vec::new() }
    }

    /// The same cases on other atoms.
    pub fn with_atoms<B>(&self, atoms: Vec<B>) -> Draft<B> {
        Draft { cases: self.cases.clone(), otherwise: self.otherwise, atoms }
    }

    pub fn without(&self, gone: usize) -> Self {
        let cases = self.cases.iter().filter_map(|(class, wiring)| Some((*class, wiring.without(gone)?))).collect();
        let mut atoms = self.atoms.clone();
        atoms.remove(gone);
        Self { cases, otherwise: self.otherwise, atoms }
    }

    /// The finished circuit, given its atoms in the user's units.
    pub fn circuit(&self, atoms: &[Atom]) -> ShortCircuit {
        let case = |(class, wiring): &(usize, DraftWiring)| {
            let mut builder = CircuitBuilder::default();
            let root = wiring.build(atoms, &mut builder);
            ShortCase { class: *class, circuit: builder.finish_by(root, |_, earlier| earlier.len() as f64) }
        };
        ShortCircuit { cases: self.cases.iter().map(case).collect(), otherwise: self.otherwise }
    }
}

impl Draft {
    /// For each example, its weight times the chance of a wrong class.
    fn errors(&self, examples: &Examples, atom: &impl Fn(usize) -> Lanes) -> Lanes {
        let right =
            self.cases.iter().rev().fold(examples.is_class[self.otherwise].clone(), |later, (class, wiring)| {
                let gain = examples.is_class[*class].with(&later, |here, later| here - later);
                later.with(&gain.times(&wiring.chance(atom)), |later, gain| later + gain)
            });
        right.with(&examples.weights, |right, weight| (f32x4::ONE - right) * weight)
    }

    /// The mean loss, with a charge for each feature.
    pub fn cost(&self, examples: &Examples, loss: Loss) -> f64 {
        let errors = self.errors(examples, &|place| self.atoms[place].chances.clone());
        let losses = errors.with(&examples.weights, |error, weight| loss.size(error, weight) - loss.0 * weight);
        f64::from(loss.scale()) * losses.dot(&examples.weights)
            + TERM_COST * self.atoms.iter().map(SoftAtom::terms).sum::<usize>() as f64
    }

    /// For each example, whether it gets a wrong class when every atom takes its likelier value.
    pub fn misses(&self, examples: &Examples) -> Vec<bool> {
        let errors = self.errors(examples, &|place| self.atoms[place].hardened());
        errors.values()[..examples.rows.len()].iter().map(|&error| error > 0.0).collect()
    }

    /// What depends on one atom, which need not exist yet.
    pub fn stakes(&self, examples: &Examples, open: usize) -> Stakes {
        let [if_false, if_true] = [0.0, 1.0].map(|value| {
            let constant = examples.weights.filled(value);
            self.errors(examples, &|place| if place == open { &constant } else { &self.atoms[place].chances }.clone())
        });
        Stakes { gain: if_false.with(&if_true, |before, after| before - after), if_false }
    }

    /// Every place for one more atom in a draft of two classes. The caller adds the atom itself.
    pub fn openings(&self) -> Vec<Self> {
        let new = self.atoms.len();
        let wirings = match self.cases.first() {
            Some((_, wiring)) => wiring.with_atom(new, None).into_iter().map(|(_, changed)| changed).collect(),
            None => vec![DraftWiring::Atom(new)],
        };
        wirings.into_iter().map(|wiring| Self { cases: vec![(1 - self.otherwise, wiring)], ..self.clone() }).collect()
    }

    /// Fits each atom in turn to what the others leave it.
    pub fn refit(&mut self, examples: &Examples, loss: Loss, mut fit: impl FnMut(&SoftAtom, &Stakes) -> SoftAtom) {
        for place in 0..self.atoms.len() {
            let stakes = loss.near(&self.atoms[place], &self.stakes(examples, place), &examples.weights);
            self.atoms[place] = fit(&self.atoms[place], &stakes);
        }
    }
}
