// Plays a short story of Enemy Gods through the generated Kotlin client. It takes the service's URL.
import java.io.IOException
import java.time.Duration
import java.util.UUID
import kotlin.random.Random
import okhttp3.OkHttpClient
import theurgy.client.apis.EnemyGodsApi
import theurgy.client.infrastructure.*
import theurgy.client.models.*

/** Sends a request until it is answered. Every try carries the same key, so it happens once. */
fun <T> retrying(send: (key: String) -> T): T {
    val key = UUID.randomUUID().toString()
    for (tries in 1..7) {
        try {
            return send(key)
        } catch (error: Exception) {
            val isThrottled = error is ClientException && error.statusCode == 429
            if (error !is IOException && error !is ServerException && !isThrottled) throw error
        }
        Thread.sleep(Random.nextLong(100L shl tries))
    }
    return send(key)
}

/** The brief view now, and again after each change, for ever. */
fun EnemyGodsApi.views(table: String) = sequence {
    var version = 0
    while (true) {
        val view = retrying { enemyGodsGetTable(table, inputs = false, since = version, wait = 25) }
        if (view.version != version) yield(view)
        version = view.version
    }
}

fun ClientException.problem(): ProblemDetails =
    Serializer.kotlinxSerializationJson.decodeFromString((response as ClientError<*>).body as String)

fun main(arguments: Array<String>) {
    val http = OkHttpClient.Builder().readTimeout(Duration.ofSeconds(35)).build()
    val api = EnemyGodsApi(arguments.single(), http)

    val faces = listOf(2, 3, 4, 1, 1, 5, 2, 2, 4, 6, 1, 3)
    val dice = DiceChoiceInput(mode = DiceChoiceInput.Mode.SCRIPTED, faces = faces)
    val friday = EnemyGodsNewTableRequest(name = "Friday", hostName = "Mara", dice = dice)
    val seated = retrying { key -> api.enemyGodsCreateTable(friday, idempotencyKey = key) }
    api.accessTokenProvider = { seated.token }
    val table = seated.tableId

    val ember = EnemyGodsAddGodRequest(id = "ember", name = "Ember", sphere = "craft")
    retrying { api.enemyGodsAddGod(table, ember, idempotencyKey = it) }
    val isa = EnemyGodsAddHeroRequest(
        id = "isa",
        name = "Isa",
        patronId = "ember",
        hubris = 2,
        flaw = "Cannot refuse a dare",
        devotion = listOf(EnemyGodsNewDevotionInput(godId = "ember", rank = 3)),
    )
    retrying { api.enemyGodsAddHero(table, isa, idempotencyKey = it) }
    retrying { api.enemyGodsStartSession(table, EnemyGodsStartSessionRequest(), idempotencyKey = it) }
    try {
        retrying { api.enemyGodsStartSession(table, EnemyGodsStartSessionRequest(), idempotencyKey = it) }
    } catch (error: ClientException) {
        println("A second session is refused with ${error.problem().status}.")
    }
    val brief = retrying { api.enemyGodsGetTable(table, inputs = false) }
    val button = brief.legalActions.first { it.action == "inspire" }
    println("Inspiration can name ${button.subjectIds!!.joinToString(" and ")}.")
    val forms = retrying { api.enemyGodsListLegalActions(table, button.action, subjectId = "isa") }
    val heroes = forms.legalActions.first().inputs.first { it.name == "hero_id" }.choices!!
    println("Its form offers ${heroes.size} Hero.")
    val inspiration = EnemyGodsInspireRequest(godId = "ember", heroId = "isa", spend = 1, inSphere = true)
    retrying { api.enemyGodsInspire(table, inspiration, idempotencyKey = it) }
    val pool = EnemyGodsMakeRollRequest(heroId = "isa", devotionGodId = "ember")
    val roll = retrying { api.enemyGodsRoll(table, pool, idempotencyKey = it) }.events.first().roll!!
    println("Isa rolls ${roll.dice.joinToString(" ") { "${it.value}" }}: ${roll.successes} successes.")
    val moment = EnemyGodsMarkMomentRequest(rollId = roll.id, note = "Reforged the gate")
    retrying { api.enemyGodsMarkMoment(table, moment, idempotencyKey = it) }
    val ended = retrying { api.enemyGodsEndStory(table, EnemyGodsEndStoryRequest(), idempotencyKey = it) }

    val view = api.views(table).first { it.pendingPayouts.isEmpty() }
    val log = retrying { api.enemyGodsListEvents(table, last = 50) }
    println("The log ends with ${log.events.last().type}.")
    val payout = retrying { api.enemyGodsGetPayout(table, ended.payoutId!!) }
    println("The payout is ${payout.status}: ${payout.moments.single().roll!!.successes} successes.")
    println("The Moment is worth ${view.heroes.single().moments.single().value}.")
    println("Ember has ${view.gods.single().divinity.total} Divinity at version ${view.version}.")
}
