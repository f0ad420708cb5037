// Starts `spirvana dap` for each debugging session. A manifest alone cannot name a command on the PATH.
const vscode = require("vscode");

exports.activate = (context) => {
  context.subscriptions.push(
    vscode.debug.registerDebugAdapterDescriptorFactory("spirvana", {
      createDebugAdapterDescriptor: () =>
        new vscode.DebugAdapterExecutable(vscode.workspace.getConfiguration("spirvana").get("path"), ["dap"]),
    }),
  );
};
