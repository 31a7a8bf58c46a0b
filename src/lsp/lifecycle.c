/* The start and the end of a session, and the folders of the editor's workspace. */
#include "lsp/message.h"
#include "lsp/uri.h"

static const char capabilities[] =
    "{\"positionEncoding\": \"utf-16\","
    " \"textDocumentSync\": {\"openClose\": true, \"change\": 1, \"save\": true},"
    " \"completionProvider\": {\"triggerCharacters\": [\".\"]},"
    " \"signatureHelpProvider\": {\"triggerCharacters\": [\"(\", \",\"]},"
    " \"hoverProvider\": true,"
    " \"definitionProvider\": true,"
    " \"documentSymbolProvider\": true,"
    " \"documentFormattingProvider\": true,"
    " \"workspace\": {\"workspaceFolders\": {\"supported\": true, \"changeNotifications\": true}}}";

static const char file_watching[] =
    "{\"registrations\": [{\"id\": \"modules\", \"method\": \"workspace/didChangeWatchedFiles\","
    " \"registerOptions\": {\"watchers\": [{\"globPattern\": \"**/*.wander\"},"
    " {\"globPattern\": \"**/game.json\"}]}}]}";

static sky_json *parse(sky_arena *arena, const char *text)
{
    sky_error err;
    sky_json *json = sky_json_parse(arena, sky_str_of(text), &err);
    arena->failed |= !json;
    return json;
}

/* `path` is keys with dots between them. */
static bool is_true_at(const sky_json *json, const char *path)
{
    for (size_t size; *path; path += size + (path[size] == '.')) {
        size = strcspn(path, ".");
        json = sky_json_find(json, (sky_str){path, size});
    }
    return sky_json_is(json, SKY_JSON_BOOL) && json->boolean;
}

static void add_folder(sky_lsp_message *message, const char *path)
{
    if (path && path[0] == '/' && !sky_lsp_add_folder(&message->server->desk, path))
        message->arena.failed = true;
}

static const char *path_at(sky_lsp_message *message, const sky_json *object, const char *key)
{
    return sky_path_of_uri(&message->arena, sky_json_str(sky_json_get(object, key)));
}

sky_json *sky_lsp_initialize(sky_lsp_message *message)
{
    sky_lsp_server *server = message->server;
    sky_arena *arena = &message->arena;
    const sky_json *params = message->params, *client = sky_json_get(params, "capabilities");
    server->client = (sky_lsp_client){
        .symbol_trees = is_true_at(client, "textDocument.documentSymbol.hierarchicalDocumentSymbolSupport"),
        .parameter_offsets = is_true_at(
            client,
            "textDocument.signatureHelp.signatureInformation.parameterInformation.labelOffsetSupport"),
        .watches_files = is_true_at(client, "workspace.didChangeWatchedFiles.dynamicRegistration"),
    };
    const char *root = path_at(message, params, "rootUri");
    add_folder(message, root ? root : sky_json_str(sky_json_get(params, "rootPath")).data);
    SKY_JSON_EACH(folder, sky_json_get(params, "workspaceFolders"))
        add_folder(message, path_at(message, folder, "uri"));

    sky_json *result = sky_json_object(arena);
    sky_json_add(result, "capabilities", parse(arena, capabilities));
    sky_json *info = sky_json_add(result, "serverInfo", sky_json_object(arena));
    sky_json_add(info, "name", sky_json_text(arena, "skywalker"));
    sky_json_add(info, "version", sky_json_text(arena, SKY_VERSION));
    if (!arena->failed)
        server->phase = SKY_LSP_SERVING;
    return result;
}

sky_json *sky_lsp_initialized(sky_lsp_message *message)
{
    if (message->server->client.watches_files)
        sky_lsp_send(message->server, &message->arena, "watch", "client/registerCapability",
                     parse(&message->arena, file_watching));
    return NULL;
}

sky_json *sky_lsp_shutdown(sky_lsp_message *message)
{
    message->server->phase = SKY_LSP_SHUT_DOWN;
    return NULL;
}

sky_json *sky_lsp_change_folders(sky_lsp_message *message)
{
    const sky_json *event = sky_json_get(message->params, "event");
    SKY_JSON_EACH(folder, sky_json_get(event, "removed"))
        sky_lsp_remove_folder(&message->server->desk, path_at(message, folder, "uri"));
    SKY_JSON_EACH(folder, sky_json_get(event, "added"))
        add_folder(message, path_at(message, folder, "uri"));
    return sky_lsp_files_changed(message);
}
