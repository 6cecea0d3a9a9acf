use super::*;

pub const LESSON: Lesson = Lesson {
    name: "logic",
    title: "From max and min to OR and AND",
    summary: "The whole idea, derived by hand on a network with two neurons.",
    place: "lab",
    steps: &[sum, max, or, and, deep],
};

/// N = sign · (max(0, x) + max(0, y) − 1).
fn two_neurons(cache: &AnalysisCache, sign: f64) -> Result<AnalysedRun, MissingWork> {
    cache.see(by_hand("Two neurons", &[2], &[1.0, 0.0, 0.0, 0.0, 1.0, 0.0, sign, sign, -sign]), plain())
}

/// The output's formula, with each neuron's written into it.
fn written_out(seen: &AnalysedRun) -> String {
    let output = NeuronId::new(1, 0);
    (0..2).fold(seen.formula(Subject::Neuron(output)), |formula, index| {
        formula.replace(&output.input_name(index), &seen.formula(Subject::Neuron(NeuronId::new(0, index))))
    })
}

/// The regions' formulas, from the shortest.
fn maps(seen: &AnalysedRun) -> Vec<String> {
    let map = |region| seen.formula(Subject::Region(region)).replace("N = ", "");
    let mut maps: Vec<String> = seen.structure().regions.ids().map(map).collect();
    maps.sort_by_key(|map| (map.len(), map.clone()));
    maps
}

fn sum(cache: &AnalysisCache) -> StepResult {
    let text = "This network is small enough to do by hand: {formula}. Each of its two neurons is on or off, which \
                makes {regions} regions. Before the next step shows it, sketch on these axes where N is zero or more.";
    let seen = two_neurons(cache, 1.0)?.selecting(Subject::Neuron(NeuronId::new(0, 0)));
    let answers = ".lab > .headline, #regions-note, .neurons, .lab .circuit, .lab .plot .stage > *";
    Ok(seen.saying(text, &[Plane]).with("formula", written_out(&seen)).veiling(answers))
}

fn max(cache: &AnalysisCache) -> StepResult {
    let text = "A sum of maxima is the maximum of all the possible sums, so N = max({maps}). That is one formula for \
                each region, and each is the highest in its own, so the sheet is a bowl. In the purple region both \
                neurons are on, and {selected formula}.";
    let seen = two_neurons(cache, 1.0)?;
    let both_on = Subject::Region(seen.frame.region_at([1.0, 1.0]).expect("the point is in the box"));
    let maps = maps(&seen).join(", ");
    Ok(seen.selecting(both_on).saying(text, &[Plane, Surface]).with("maps", maps))
}

fn or(cache: &AnalysisCache) -> StepResult {
    let text = "A maximum is zero or more when any one of its terms is, and “any” is OR. The term {constant} never \
                is, so the network says True exactly when {others} ≥ 0. There is the circuit: an OR of {atoms} atoms.";
    let seen = two_neurons(cache, 1.0)?.selecting_output();
    let (maps, scene) = (maps(&seen), seen.saying(text, &[Plane, Surface, Circuit]).outlining(CIRCUIT));
    Ok(scene.with("constant", &maps[0]).with("others", maps[1..].join(" ≥ 0 OR ")))
}

fn and(cache: &AnalysisCache) -> StepResult {
    let text = "Now flip the output's signs: {formula}. Minus a maximum is a minimum, so N = min({maps}), a roof. A \
                minimum is zero or more only when all its terms are, and “all” is AND.";
    let seen = two_neurons(cache, -1.0)?.selecting_output();
    let scene = seen.saying(text, &[Plane, Surface, Circuit]).outlining(CIRCUIT);
    Ok(scene.with("formula", written_out(&seen)).with("maps", maps(&seen).join(", ")))
}

fn deep(cache: &AnalysisCache) -> StepResult {
    let text = "Positive weights give a max, negative ones a min, and the trick repeats layer by layer. This trained \
                network of {layers} layers becomes a tree of max and min over {tree's leaves} linear formulas. On \
                these pixels the two differ by at most {tree's difference}, which is rounding error.";
    let replay = Replay::new(setup(DataSet::DataIi, &[4, 6, 8], 1), 400);
    let seen = cache.see_trained(replay, ViewSettings { trees: Some(TreeStates::All), ..plain() })?;
    Ok(seen.saying(text, &[Trees]).outlining(TREES))
}

#[test]
fn the_derivation_holds() {
    let [sum, _, or, and, deep] = seen(&LESSON);
    assert_eq!(written_out(&sum), "N = max(0, x) + max(0, y) − 1");
    assert_eq!(maps(&or), ["−1", "x − 1", "y − 1", "x + y − 1"]);
    for (seen, pick, claim) in [
        (&or, f64::max as fn(f64, f64) -> f64, "It is exactly an OR of 3 straight lines."),
        (&and, f64::min, "It is exactly an AND of 3 straight lines."),
    ] {
        assert_eq!(seen.frame.claim().sentence, claim);
        let regions = &seen.structure().regions;
        for point in seen.run.data().bounds.picture_points(9) {
            let terms = regions.ids().map(|region| regions.map(region).at(crate::base::geometry::Vertex::at(point)));
            assert!((terms.reduce(pick).unwrap() - seen.run.network().output(&point)).abs() < 1e-12);
        }
    }
    assert!(deep.trees().largest_difference() < 1e-10);
}
