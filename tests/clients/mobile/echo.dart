// Reads tables through the generated client, and prints what it understood of each as a line of
// JSON. It takes the service's URL, then GAME/TABLE/TOKEN for each table.
import 'dart:convert';

import 'package:theurgy_client/api.dart';

Future<void> main(List<String> arguments) async {
  for (final seat in arguments.skip(1)) {
    final [game, table, token] = seat.split('/');
    final bearer = HttpBearerAuth()..accessToken = token;
    final client = ApiClient(basePath: arguments.first, authentication: bearer);
    final (gods, right) = (EnemyGodsApi(client), DivineRightApi(client));
    final reads = game == 'enemy-gods'
        ? [gods.enemyGodsGetTable, gods.enemyGodsExportTable, gods.enemyGodsGetTranscript]
        : [right.divineRightGetTable, right.divineRightExportTable, right.divineRightGetTranscript];

    final saved = await client.invokeAPI('/v1/$game/tables/$table/export', 'GET', [], null, {}, {}, null);
    final copy = await client.invokeAPI('/v1/$game/imports', 'POST', [], jsonDecode(saved.body), {}, {}, 'application/json');

    print(jsonEncode([for (final read in reads) await read(table), jsonDecode(copy.body)]));
    client.client.close();
  }
}
