import { DetailsPanel } from "./Details/DetailsPanel.js";
import { Editor } from "./Editor.js";
import { networkPage } from "./Network/NetworkPage.js";
import { gate } from "./Shell/Gate.js";
import { toolbar } from "./Shell/Toolbar.js";
import { el } from "./Ui/Dom.js";
import { splitter } from "./Ui/Splitter.js";
import { tabs } from "./Ui/Tabs.js";
import { showTooltips } from "./Ui/Tooltips.js";
import { Watched } from "./Watched.js";
import { classList } from "./World/ClassList.js";
import { MapView } from "./World/MapView.js";
import { Outliner } from "./World/Outliner.js";
import { openSpawnDialog } from "./World/SpawnDialog.js";

const editor = new Editor();
const map = new MapView(editor, (place) => openSpawnDialog(editor, place));
const outliner = new Outliner(editor, () => map.showSelection());
const details = new DetailsPanel(editor, () => map.showSelection());

const lists = { Actors: outliner.element, Classes: classList(editor) };
const sidebar = el("aside", "sidebar", tabs(new Watched<keyof typeof lists>("Actors"), lists), ...Object.values(lists));
const pages = {
  World: el(
    "main",
    "world",
    sidebar,
    splitter(sidebar, 1),
    map.element,
    splitter(details.element, -1),
    details.element,
  ),
  Network: networkPage(editor),
};
const spawn = () => openSpawnDialog(editor, map.centre);
const app = el("div", "app", toolbar(editor, tabs(editor.page, pages), spawn), ...Object.values(pages));

document.body.append(app, gate(editor.link, app));
showTooltips();
