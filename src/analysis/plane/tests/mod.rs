use super::*;
use crate::base::geometry::{Line, Point, Scope, Vertex};
use crate::base::job::finish;
use crate::circuit::{Atom, Circuit, EditedCircuit, Node, NodeChange, NodeId, Op};
use crate::testing::{
    Analysed, BOX, WeightKind, case, leaves_and_repairs, random_network, random_points, random_problems,
};

mod theorems;

/// Random points, and points close to either side of each piece of the boundary.
fn telling_points(analysed: &Analysed) -> Vec<Point> {
    let regions = &analysed.regions;
    let mut points = random_points(&analysed.regions.domain, 200);
    for piece in Boundary::of(regions).pieces {
        let [x, y] = Vertex::inside(&piece.ends);
        let normal = regions.map(piece.region).unit().unwrap();
        let gap = 1e-6 * (1.0 + x.abs() + y.abs());
        points.extend([-gap, gap].map(|gap| [x + gap * normal.a + 1e-3 * gap, y + gap * normal.b + 2e-3 * gap]));
    }
    points.retain(|&point| regions.domain.contains(point));
    points
}

fn agrees(circuit: &Circuit, network: &Network, points: &[Point]) -> bool {
    // Where N is flat at 0, which is True, a forward pass gives rounding error of either sign.
    let is_true = |point: &Point| network.output(point) >= -1e-13 * (1.0 + point[0].abs() + point[1].abs());
    points.iter().all(|point| circuit.label(point) == is_true(point))
}

fn with_atom(circuit: &Circuit, id: NodeId, change: impl Fn(Line) -> Line) -> Circuit {
    let changed = |atom: &Atom| matches!(circuit.node(id), Node::Atom(chosen) if chosen == atom);
    circuit.with_atoms(|atom| if changed(atom) { change(atom.line()).into() } else { atom.clone() })
}

#[test]
fn both_circuits_give_the_label_on_random_networks() {
    let mut with_boundary = 0;
    for (name, network, domain) in random_problems(400) {
        let analysed = Analysed::new(&network, domain);
        let points = telling_points(&analysed);
        let minimal = analysed.minimal();
        let paper = analysed.paper();
        assert!(agrees(minimal.circuit(), &network, &points), "minimal: {name}");
        assert!(agrees(paper.circuit(), &network, &points), "paper: {name}");
        let atoms = minimal.circuit().size().atoms;
        assert!(atoms <= paper.circuit().size().atoms && atoms <= analysed.regions.on_boundary.len(), "{name}");
        with_boundary += usize::from(atoms > 0);
    }
    assert!(with_boundary > 1500, "only {with_boundary} networks had a boundary");
}

#[test]
fn no_atom_of_a_minimal_circuit_can_be_dropped() {
    for (name, network, domain) in random_problems(80) {
        let analysed = Analysed::new(&network, domain);
        let base = analysed.minimal().circuit().clone();
        for (atom, _) in base.atoms_under(base.root()) {
            for change in [NodeChange::Force(true), NodeChange::Force(false), NodeChange::Delete] {
                let without = EditedCircuit { base: base.clone(), changes: vec![(atom, change)] }.result();
                assert!(!analysed.check(without).is_exact(), "{name}");
            }
        }
    }
}

#[test]
fn a_generic_boundary_uses_each_atom_once() {
    for seed in 0..300 {
        for scope in [Scope::Box, Scope::Plane] {
            let network = random_network(seed, WeightKind::Real, 5, 12);
            let size = Analysed::new(&network, PlaneDomain { bounds: BOX, scope }).minimal().circuit().size();
            assert_eq!(size.uses, size.atoms, "seed {seed}, {scope:?}");
        }
    }
}

#[test]
fn the_verifier_rejects_one_flipped_or_nudged_atom() {
    for seed in 0..60 {
        for scope in [Scope::Box, Scope::Plane] {
            let analysed =
                Analysed::new(&random_network(seed, WeightKind::Real, 3, 6), PlaneDomain { bounds: BOX, scope });
            let circuit = analysed.minimal().circuit().clone();
            for (atom, _) in circuit.atoms_under(circuit.root()) {
                let flipped = with_atom(&circuit, atom, |Line { a, b, c }| Line { a: -a, b: -b, c: -c });
                assert!(!analysed.check(flipped).is_exact(), "seed {seed}, {scope:?}");
                // The plane's resolution falls with distance, where some pieces lie.
                let size = if scope == Scope::Box { 1e-7 } else { 1e-2 };
                for nudge in [-size, size] {
                    let nudged = with_atom(&circuit, atom, |line| Line {
                        c: line.c + nudge * (line.a.abs() + line.b.abs() + line.c.abs()),
                        ..line
                    });
                    assert!(!analysed.check(nudged).is_exact(), "seed {seed}, {scope:?}");
                }
            }
        }
    }
}

#[test]
fn the_verifier_sees_a_wrong_half_plane_and_measures_it() {
    let (network, domain) = case("boundary-on-fold");
    for scope in [Scope::Box, Scope::Plane] {
        let checked = Analysed::new(&network, PlaneDomain { scope, ..domain }).check(Circuit::constant(true));
        assert_eq!((checked.is_exact(), checked.finding.mislabelled_share()), (false, Some(0.5)));
    }
}

#[test]
fn an_unrepaired_circuit_shows_the_area_that_it_mislabels() {
    let analysed = Analysed::of_case("algorithm-2-fails-on-box");
    let domain = analysed.regions.domain;
    let grid = finish(analysed.grid(64)).unwrap();
    let checked = finish(analysed.on_grid(&grid)).unwrap();
    let points = domain.bounds.picture_points(300);
    let wrong =
        points.iter().filter(|&point| checked.circuit().label(point) != analysed.network.network().label(point));
    let share = wrong.count() as f64 / points.len() as f64;
    assert!(share > 0.01 && (share - checked.finding.mislabelled_share().unwrap()).abs() < 0.002, "{share}");
}

#[test]
fn budgets_stop_the_tree_and_the_verifier() {
    let Analysed(mut analysis) = Analysed::of_case("arch-ii-data-iii");
    let mut paper = |budget| {
        analysis.budget = budget;
        finish(analysis.paper()).map(|paper| leaves_and_repairs(&paper.finding).0)
    };
    assert_eq!(paper(Budget { leaves: 426, ..Budget::BATCH }), Ok(426));
    assert_eq!(paper(Budget { leaves: 425, ..Budget::BATCH }), Err(Limit::Leaves(425)));
    assert_eq!(paper(Budget { checks: 1000, ..Budget::BATCH }), Err(Limit::Checks));
}

#[test]
fn constants_duplicates_and_implied_inputs_are_simplified() {
    let domain = PlaneDomain::boxed(BOX);
    let mut builder = PlaneBuilder::new(&domain);
    let lines = [[1.0, 0.0, -1.0], [3.0, 0.0, -3.0], [1.0, 0.0, 0.0], [1.0, 0.0, 50.0], [0.0, 1.0, 0.0]];
    let [past_one, twin, past_zero, always, up] = lines.map(|[a, b, c]| builder.atom(Line { a, b, c }));
    assert_eq!((twin, always), (past_one, builder.constant(true)));
    let absorbed = builder.gate(Op::Or, [past_one, up]);
    let root = builder.gate(Op::And, [past_one, twin, past_zero, always, absorbed]);
    let simplified = finish(implied::drop_implied(builder.finish(root), &domain));
    assert_eq!(simplified.fold(|node, _| node.clone()), [Node::Atom(Line { a: 1.0, b: 0.0, c: -1.0 }.into())]);
}

#[test]
fn the_deciding_atoms_alone_fix_the_label() {
    let analysed = Analysed::of_case("arch-iii-data-iii");
    let domain = analysed.regions.domain;
    let checked = analysed.minimal();
    let circuit = checked.circuit();
    let points = random_points(&domain, 3000);
    let values: Vec<Vec<bool>> = points.iter().map(|point| circuit.values(point)).collect();
    for (&probe, at_probe) in points.iter().zip(&values).take(100) {
        let deciding = circuit.deciding_atoms(probe, &domain);
        assert!((1..=12).contains(&deciding.len()), "{}", deciding.len());
        let mut alike =
            values.iter().filter(|other| deciding.iter().all(|atom| other[atom.index()] == at_probe[atom.index()]));
        assert!(alike.all(|other| other.last() == at_probe.last()));
    }
}

#[test]
fn deleting_an_atom_is_forcing_it_neutral_and_an_emptied_gate_goes_too() {
    let analysed = Analysed::of_case("xor");
    let base = analysed.minimal().circuit().clone();
    let gate = base.node(base.root()).inputs()[0];
    let Node::Gate(op, atoms) = base.node(gate).clone() else { panic!("XOR has two levels") };
    let share = |changes| {
        analysed.check(EditedCircuit { base: base.clone(), changes }.result()).finding.mislabelled_share().unwrap()
    };
    assert_eq!(share(vec![(atoms[0], NodeChange::Delete)]), share(vec![(atoms[0], NodeChange::Force(op.neutral()))]));
    assert_eq!(share(atoms.iter().map(|&atom| (atom, NodeChange::Delete)).collect()), 0.25);
    assert_eq!(share(vec![(base.root(), NodeChange::Force(false))]), 0.5);
}

#[test]
fn a_picture_is_the_nodes_true_set() {
    let analysed = Analysed::of_case("arch-ii-data-iii");
    let domain = analysed.regions.domain;
    let checked = analysed.minimal();
    let circuit = checked.circuit();
    let points = domain.bounds.picture_points(200);
    let mut splitter = CircuitSplitter::for_pictures(circuit, domain.bounds, 1000.0);
    let raster = circuit.true_points(&points);
    for (node, _) in circuit.nodes() {
        let sampled = (0..points.len()).filter(|&point| raster[node.index()].contains(point)).count() as f64
            / points.len() as f64;
        assert!((splitter.picture(node, &domain.bounds).share_of(&domain) - sampled).abs() < 0.004);
    }
}
