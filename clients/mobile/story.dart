// Plays a short story of Enemy Gods through the generated Dart client: dart story.dart URL
import 'dart:convert';

import 'package:theurgy_client/api.dart';

import 'retrying.dart';

/// The brief view now, and again after each change, for ever.
Stream<EnemyGodsTable> views(EnemyGodsApi api, String table) async* {
  var version = 0;
  while (true) {
    final view = await retrying(
      (_) => api.enemyGodsGetTable(table, inputs: false, since: version, wait: 25),
    );
    if (view.version != version) yield view;
    version = view.version;
  }
}

Future<void> main(List<String> arguments) async {
  final bearer = HttpBearerAuth();
  final client = ApiClient(basePath: arguments.single, authentication: bearer);
  final api = EnemyGodsApi(client);

  final dice = DiceChoiceInput(
    mode: DiceChoiceInputModeEnum.scripted,
    faces: [2, 3, 4, 1, 1, 5, 2, 2, 4, 6, 1, 3],
  );
  final friday = EnemyGodsNewTableRequest(name: 'Friday', hostName: 'Mara', dice: dice);
  final seated = await retrying((key) => api.enemyGodsCreateTable(friday, idempotencyKey: key));
  bearer.accessToken = seated.token;
  final table = seated.tableId;

  Future<EnemyGodsActionAnswer> act<B>(
    Future<EnemyGodsActionAnswer?> Function(String, B, {String? idempotencyKey}) action,
    B body,
  ) => retrying((key) => action(table, body, idempotencyKey: key));

  await act(api.enemyGodsAddGod, EnemyGodsAddGodRequest(id: 'ember', name: 'Ember', sphere: 'craft'));
  await act(
    api.enemyGodsAddHero,
    EnemyGodsAddHeroRequest(
      id: 'isa',
      name: 'Isa',
      patronId: 'ember',
      hubris: 2,
      flaw: 'Cannot refuse a dare',
      devotion: [EnemyGodsNewDevotionInput(godId: 'ember', rank: 3)],
    ),
  );
  await act(api.enemyGodsStartSession, EnemyGodsStartSessionRequest());
  try {
    await act(api.enemyGodsStartSession, EnemyGodsStartSessionRequest());
  } on ApiException catch (error) {
    final problem = ProblemDetails.fromJson(jsonDecode(error.message!))!;
    print('A second session is refused with ${problem.status}.');
  }
  final brief = await retrying((_) => api.enemyGodsGetTable(table, inputs: false));
  final button = brief.legalActions.firstWhere((entry) => entry.action == 'inspire');
  print('Inspiration can name ${button.subjectIds.join(' and ')}.');
  final forms = await retrying(
    (_) => api.enemyGodsListLegalActions(table, button.action, subjectId: 'isa'),
  );
  final heroes = forms.legalActions.first.inputs.firstWhere((each) => each.name == 'hero_id').choices;
  print('Its form offers ${heroes.length} Hero.');
  await act(
    api.enemyGodsInspire,
    EnemyGodsInspireRequest(godId: 'ember', heroId: 'isa', spend: 1, inSphere: true),
  );
  final rolled = await act(
    api.enemyGodsRoll,
    EnemyGodsMakeRollRequest(heroId: 'isa', devotionGodId: 'ember'),
  );
  final roll = rolled.events.first.roll!;
  print('Isa rolls ${roll.dice.map((die) => die.value).join(' ')}: ${roll.successes} successes.');
  await act(
    api.enemyGodsMarkMoment,
    EnemyGodsMarkMomentRequest(rollId: roll.id, note: 'Reforged the gate'),
  );
  final ended = await act(api.enemyGodsEndStory, EnemyGodsEndStoryRequest());

  final view = await views(api, table).firstWhere((view) => view.pendingPayouts.isEmpty);
  final log = await retrying((_) => api.enemyGodsListEvents(table, last: 50));
  print('The log ends with ${log.events.last.type}.');
  final payout = await retrying((_) => api.enemyGodsGetPayout(table, ended.payoutId!));
  print('The payout is ${payout.status}: ${payout.moments.single.roll!.successes} successes.');
  print('The Moment is worth ${view.heroes.single.moments.single.value}.');
  print('Ember has ${view.gods.single.divinity.total} Divinity at version ${view.version}.');
  client.client.close();
}
