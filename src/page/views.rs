//! The one list of the page's views.

#[cfg(feature = "page")]
use leptos::prelude::{AnyView, ReadSignal};

/// Makes a view's components. It is given the Lab's run, anew whenever the view is shown or its address changes.
#[cfg(feature = "page")]
pub type MountView = fn(ReadSignal<super::lab::Run>) -> AnyView;

/// Takes each view beside the Lab, as its variant, its folder, its title and any further style sheets. The folder's name
/// is also that of its first style sheet, and how its addresses start.
macro_rules! views {
    ($($variant:ident($folder:ident, $title:literal $(, $sheet:literal)*),)*) => {
        /// One of the page's tabs.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
        pub enum ViewName {
            #[default]
            Lab,
            $($variant,)*
        }

        impl ViewName {
            /// In the order of the tabs.
            pub const ALL: &[Self] = &[Self::Lab, $(Self::$variant,)*];

            /// Its name in addresses and in the browser's store, which can never change.
            pub fn name(self) -> &'static str {
                match self {
                    Self::Lab => "lab",
                    $(Self::$variant => stringify!($folder),)*
                }
            }

            pub fn title(self) -> &'static str {
                match self {
                    Self::Lab => "Lab",
                    $(Self::$variant => $title,)*
                }
            }

            /// The components and the style sheet of a view beside the Lab. A build that never calls this has neither.
            #[cfg(feature = "page")]
            pub fn parts(self) -> Option<(MountView, &'static str)> {
                match self {
                    Self::Lab => None,
                    $(Self::$variant => Some((
                        super::$folder::ui::mount,
                        concat!(
                            include_str!(concat!("../../style/", stringify!($folder), ".css")),
                            $(include_str!(concat!("../../style/", $sheet, ".css")),)*
                        ),
                    )),)*
                }
            }
        }
    };
}

views! {
    Lessons(lessons, "Lessons", "article", "desk"),
    Build(build, "Build"),
    Digits(digits, "Digits"),
    Capacity(capacity, "Capacity"),
    Shattering(shattering, "Shattering"),
    Files(files, "Your files"),
}
