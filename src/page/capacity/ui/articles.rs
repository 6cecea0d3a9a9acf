//! What is said about each experiment.

use leptos::prelude::*;

use crate::page::capacity::Experiment;

/// An experiment with the words that introduce it.
pub struct Article {
    pub experiment: Experiment,
    /// Its short name, for the list of contents, its button and its files.
    pub name: &'static str,
    pub title: &'static str,
    pub text: &'static str,
}

/// In the order of the page.
pub static ARTICLES: [Article; 9] = [
    Article {
        experiment: Experiment::Table,
        name: "Table 1",
        title: "Three architectures, three data sets",
        text: "ArchI, II and III have 3, 6 and 9 hidden layers. Snyder and Vishwanath claim that down each column \
               the regions, Σ, multiply, while those on the boundary, Σ₀, and the capacity VC^Bool that they give \
               stay about level. Regions are counted exactly here, while the paper \
               used a grid, which misses small ones.",
    },
    Article {
        experiment: Experiment::Guarantee,
        name: "Guarantee",
        title: "A promise that holds",
        text: "A circuit of few atoms can label points in few ways, so one that fits many points cannot have been lucky. \
               That gives a true bound on the error, at 95% confidence, for the network and for its short circuit. It \
               falls as points are added, and depth hardly moves it. The paper's measures are beside it.",
    },
    Article {
        experiment: Experiment::Training,
        name: "Figure 4a",
        title: "Bounds during training",
        text: "The paper claims that Γ^Bool is steadier than the norm bounds, and orders of magnitude below them. \
               Test it: the second part does not hold in every condition, and Frobenius can even be the lower. Norm \
               bounds divide by the margin, so they appear only once every training point is labelled rightly.",
    },
    Article {
        experiment: Experiment::Grid,
        name: "Figure 7",
        title: "The same, for every cell of Table 1",
        text: "Networks get deeper downwards, and the data harder to the right. All nine charts have one scale.",
    },
    Article {
        experiment: Experiment::Depth,
        name: "Figure 4b",
        title: "Bounds against depth",
        text: "The networks are the first 3 to 9 layers of ArchIII. Norm bounds multiply one factor for each layer, \
               so they tend to grow with depth. The paper claims that Γ^Bool, like the measured gap, hardly does.",
    },
    Article {
        experiment: Experiment::NoisyPoints,
        name: "Figure 1a",
        title: "The data decides",
        text: "One straight line separates DataI. The paper claims that even nine layers learn little more than that \
               line, unless stray points force the boundary to bend. Noisy I adds ten of them.",
    },
    Article {
        experiment: Experiment::LabelNoise,
        name: "Label noise",
        title: "From learning to memorising",
        text: "One architecture, 60 points, and more and more labels flipped, until they are random. To fit them \
               it must memorise, and |Σ₀| should show it. This is not in the paper, whose narrow networks seldom fit \
               random labels, so the network has three layers of 16 and the Lab's quick recipe.",
    },
    Article {
        experiment: Experiment::Conjecture,
        name: "Small circuits",
        title: "Does a small circuit cost anything?",
        text: "The paper ends on a conjecture: on structured data, holding a network to a small circuit costs nothing. \
               Here three layers of 16 are held in two ways: by weight decay, and by shortening the circuit and turning \
               it back into a network. On these clean sets it holds: the atoms fall tenfold, and the test error hardly moves.",
    },
    Article {
        experiment: Experiment::Custom,
        name: "Your sweep",
        title: "Test the claim yourself",
        text: "Every combination is trained once for each seed. A seed draws both the points and the weights.",
    },
];

impl Article {
    /// The id of its section.
    pub fn id(&self) -> String {
        super::parts::slug(self.name)
    }
}

/// The list of experiments. It has buttons and not links, since the address's fragment chooses the view.
#[component]
pub fn Contents() -> impl IntoView {
    let item = |article: &'static Article| {
        let go = move |_| document().get_element_by_id(&article.id()).iter().for_each(|place| place.scroll_into_view());
        view! { <button on:click=go>{article.name}</button> }
    };
    view! {
        <nav class="contents" aria-label="Experiments">
            <span class="quiet">"Experiments"</span>
            {ARTICLES.iter().map(item).collect_view()}
        </nav>
    }
}
