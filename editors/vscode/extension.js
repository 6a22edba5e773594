const { window, workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

exports.activate = async (context) => {
  const command = workspace.getConfiguration("m6spell").get("command");
  // Not the open folder, where Windows would look for the program first.
  const server = { command, args: ["lsp"], options: { cwd: context.extensionPath } };
  // A rename changes the settings and baselines too, so the server must see them unsaved.
  const others = ["**/m6spell.toml", "**/.*.baseline", "**/.m6spell-baseline"];
  const documentSelector = [
    ...["file", "untitled"].map((scheme) => ({ scheme, language: "spell" })),
    ...others.map((pattern) => ({ scheme: "file", pattern })),
  ];
  client = new LanguageClient("m6spell", "m6spell", server, { documentSelector });
  await client.start().catch(() =>
    window.showErrorMessage(`${command} did not start. Install m6spell, or give its path in the setting m6spell.command.`),
  );
};

exports.deactivate = () => (client?.isRunning() ? client.stop() : undefined);
