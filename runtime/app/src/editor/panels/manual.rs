//! The manual that is built into the program.

use egui::{ComboBox, Id, Ui};
use egui_commonmark::{CommonMarkCache, CommonMarkScrollOptions, CommonMarkViewer};
use skidpad_engine::{Files, MemoryFiles};

const FIRST_PAGE: &str = "getting-started.md";

#[derive(Default)]
pub struct Manual {
    /// The name of the page on show, and its text.
    page: Option<(String, String)>,
    cache: CommonMarkCache,
}

fn title_of(text: &[u8]) -> String {
    String::from_utf8_lossy(text.split(|&byte| byte == b'\n').next().unwrap_or_default())
        .trim_matches(['#', ' ', '\r'])
        .to_owned()
}

impl Manual {
    fn turn_to(&mut self, pages: &MemoryFiles, link: &str) {
        let name = link.split('#').next().unwrap_or_default();
        let Ok(text) = pages.read(name) else { return };
        // The pictures are not built in.
        let text = String::from_iter(text.split_inclusive('\n').filter(|line| !line.starts_with("![")));
        self.cache.link_hooks_clear();
        let links = text.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
        links.filter(|link| !link.starts_with("http")).for_each(|link| self.cache.add_link_hook(link));
        self.page = Some((name.to_owned(), text));
    }

    pub fn show(&mut self, ui: &mut Ui, pages: &MemoryFiles) {
        if self.page.is_none() {
            self.turn_to(pages, FIRST_PAGE);
        }
        let Some((name, text)) = &self.page else {
            ui.weak("This program was built without the manual.");
            return;
        };
        let mut wanted = None;
        let menu = ComboBox::from_id_salt("page")
            .width(220.0)
            .height(600.0)
            .selected_text(title_of(text.as_bytes()))
            .show_ui(ui, |ui| {
                for (other, text) in pages.iter() {
                    if ui.selectable_label(other == name, title_of(text)).clicked() {
                        wanted = Some(other.to_owned());
                    }
                }
            });
        menu.response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::ComboBox, true, "Page"));
        ui.separator();
        ui.style_mut().interaction.selectable_labels = true;
        // Only the reference is long enough to need it, and it costs a flicker at each change of width.
        let options = CommonMarkScrollOptions::default().viewport_cache(text.len() > 30_000);
        CommonMarkViewer::new().show_scrollable(Id::unique(("manual", name)), ui, &mut self.cache, &options, text);
        let followed =
            self.cache.link_hooks().iter().find(|(_, is_clicked)| **is_clicked).map(|(link, _)| link.clone());
        if let Some(link) = wanted.or(followed) {
            self.turn_to(pages, &link);
        }
    }
}
