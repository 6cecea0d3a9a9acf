//! The top of the page.

use leptos::prelude::*;

use super::menu::Menu;
use crate::page::documents::Controller;
use crate::page::lab::ui::LabActions;
use crate::page::route::Route;
use crate::page::views::ViewName;

/// The name, the tabs, the Lab's own buttons and the menu.
#[component]
pub fn Masthead() -> impl IntoView {
    let controller = expect_context::<Controller>();
    let tab = move |&view: &ViewName| {
        let is_current = move || (controller.view() == view).then_some("page");
        view! { <a href=Route::at(view.name()).to_string() aria-current=is_current>{view.title()}</a> }
    };
    view! {
        <header class="masthead">
            <h1>
                <span class="logo" aria-hidden="true">"Σ₀"</span>
                <span class="name">"Sigma Zero"</span>
            </h1>
            <nav class="tabs" aria-label="Views">{ViewName::ALL.iter().map(tab).collect_view()}</nav>
            <LabActions />
            <Menu />
        </header>
    }
}

/// Where a teacher has hidden the tabs, it leads back from a view that a button led to.
#[component]
pub fn WayBack() -> impl IntoView {
    let controller = expect_context::<Controller>();
    move || {
        let here = controller.route.get();
        let is_stranded = (here.teacher.embed || here.hides("menu")) && here.lesson.is_none();
        let home = controller.keeper().home().filter(|home| is_stranded && home.view() != here.view())?;
        let name = home.view().title();
        Some(
            view! { <button class="way-back" on:click=move |_| controller.go(home.clone())>"← Back to " {name}</button> },
        )
    }
}
