/* A lower bound for ferryd's cost: bare ENet on libuv, with no game and no encryption. Clients send
 * 16 bytes and receive 120, each 25 times a second. The server reads and flushes once a tick.
 * It uses only 127.0.0.1, and both programs stop by themselves. */
#include <arpa/inet.h>
#include <enet/enet.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/timerfd.h>
#include <time.h>
#include <unistd.h>
#include <uv.h>

static const uint64_t NS = 1000000000, STEP_NS = 20000000;

enum { SEND_HZ = 25, INPUT_BYTES = 16, SNAPSHOT_BYTES = 120, MAX_SAMPLES = 65536 };
enum { ENET_RECEIVE_CAP = 256, MAX_ROUNDS = 64, JOINING_A_ROUND = 200 };

static const char usage[] = "bench_floor server|client, with the same flags for both\n"
                            " -n clients  -p port  -B SO_RCVBUF bytes\n"
                            " -U tick from uv_timer, not timerfd\n"
                            " -w warm-up s  -d measured s  -L lifetime s\n";

static struct {
    uint32_t clients, port, rcvbuf, warm_s, measure_s, life_s;
    bool uv_timer;
} opt = {64, 24000, ENET_HOST_RECEIVE_BUFFER_SIZE, 1, 3, 30, false};

/* Clients report their own count, so that the server can work out the loss. */
typedef struct {
    uint32_t id, inputs_sent, snapshots_received, unused;
} Input;
_Static_assert(sizeof(Input) == INPUT_BYTES, "an input is sent as it lies in memory");

static _Noreturn void die(const char *what) {
    perror(what);
    exit(1);
}

static uint64_t clock_ns(clockid_t id) {
    struct timespec t;
    clock_gettime(id, &t);
    return (uint64_t)t.tv_sec * NS + (uint64_t)t.tv_nsec;
}

static uint64_t now_ns(void) {
    return clock_ns(CLOCK_MONOTONIC);
}

static struct timespec to_timespec(uint64_t ns) {
    return (struct timespec){(time_t)(ns / NS), (long)(ns % NS)};
}

static ENetAddress loopback(uint32_t port) {
    return (ENetAddress){htonl(INADDR_LOOPBACK), (enet_uint16)port};
}

static ENetHost *make_host(uint32_t port, size_t slots) {
    ENetAddress address = loopback(port);
    ENetHost *host = enet_host_create(&address, slots, 2, 0, 0);
    if (!host) die("enet_host_create");
    return host;
}

static void send_unreliably(ENetPeer *peer, const void *data, size_t size) {
    ENetPacket *packet = enet_packet_create(data, size, 0);
    if (!packet) die("enet_packet_create");
    if (enet_peer_send(peer, 0, packet) < 0) enet_packet_destroy(packet);
}

typedef struct {
    ENetPeer *peer;
    Input last;
} Player;

typedef struct {
    double wall, cpu, snapshots, sent, received;
} Counters;

static struct {
    ENetHost *host;
    Player *players;
    uint32_t seen;
    int timer_fd;
    uint64_t start, step, ticks, all_seen_at;
    bool measuring;
    Counters first;
    double late_us[MAX_SAMPLES];
    size_t samples;
} srv;

static void on_input(const ENetPacket *packet, ENetPeer *peer) {
    Input in;
    if (packet->dataLength != sizeof in) return;
    memcpy(&in, packet->data, sizeof in);
    if (in.id >= opt.clients) return;
    srv.seen += !srv.players[in.id].peer;
    srv.players[in.id] = (Player){peer, in};
}

static void drain(void) {
    for (int round = 0; round < MAX_ROUNDS; round++) {
        uint32_t before = srv.host->totalReceivedPackets;
        enet_host_service(srv.host, NULL, 0); /* with no event pointer, every event is queued */
        for (ENetEvent event; enet_host_check_events(srv.host, &event) > 0;) {
            if (event.type != ENET_EVENT_TYPE_RECEIVE) continue;
            on_input(event.packet, event.peer);
            enet_packet_destroy(event.packet);
        }
        if (srv.host->totalReceivedPackets - before < ENET_RECEIVE_CAP) return;
    }
}

/* Half of the players get a snapshot in each tick. */
static void send_snapshots(void) {
    static const uint8_t world[SNAPSHOT_BYTES];
    for (uint32_t id = 0; id < opt.clients; id++)
        if (srv.players[id].peer && (srv.ticks + id) % 2)
            send_unreliably(srv.players[id].peer, world, sizeof world);
    enet_host_flush(srv.host);
}

static Counters read_counters(void) {
    Counters counters = {(double)now_ns() / 1e9, (double)clock_ns(CLOCK_PROCESS_CPUTIME_ID) / 1e3,
                         0, srv.host->totalSentPackets, srv.host->totalReceivedPackets};
    for (uint32_t i = 0; i < opt.clients; i++)
        counters.snapshots += srv.players[i].last.snapshots_received;
    return counters;
}

static int compare_doubles(const void *a, const void *b) {
    double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

static void report(void) {
    Counters last = read_counters();
    double client_s = opt.clients * (last.wall - srv.first.wall);
    qsort(srv.late_us, srv.samples, sizeof *srv.late_us, compare_doubles);
    printf("{\"seen\":%u,\"cpu_us\":%.1f,\"late_p99_us\":%.1f,\"snap_pct\":%.1f,\"tx_pps\":%.1f,"
           "\"rx_pps\":%.1f}\n",
           srv.seen, (last.cpu - srv.first.cpu) / client_s,
           srv.late_us[(99 * (srv.samples - 1) + 50) / 100],
           100 * (last.snapshots - srv.first.snapshots) / client_s / SEND_HZ,
           (last.sent - srv.first.sent) / client_s,
           (last.received - srv.first.received) / client_s);
}

static void advance_measurement(uint64_t now) {
    bool waited_enough = now - srv.start > opt.life_s * NS / 3;
    if (!srv.all_seen_at && (srv.seen == opt.clients || waited_enough)) srv.all_seen_at = now;
    if (!srv.measuring && srv.all_seen_at && now - srv.all_seen_at >= opt.warm_s * NS) {
        srv.first = read_counters();
        srv.measuring = true;
    }
    if (srv.measuring && (double)now / 1e9 - srv.first.wall >= opt.measure_s) {
        report();
        exit(0);
    }
    if (now - srv.start > opt.life_s * NS) exit(2);
}

/* Missed steps are skipped. */
static void run_step(void) {
    uint64_t now = now_ns(), first = srv.step + 1, reached = (now - srv.start) / STEP_NS;
    srv.step = reached > first ? reached : first;
    drain();
    send_snapshots();
    srv.ticks++;
    if (srv.measuring && srv.samples < MAX_SAMPLES)
        srv.late_us[srv.samples++] = (double)(int64_t)(now - srv.start - first * STEP_NS) / 1e3;
    advance_measurement(now_ns());
}

static void on_timerfd(uv_poll_t *poll, int status, int events) {
    (void)poll, (void)status, (void)events;
    uint64_t count;
    if (read(srv.timer_fd, &count, sizeof count) < 0) return;
    if (now_ns() >= srv.start + (srv.step + 1) * STEP_NS) run_step();
}

static void on_uv_timer(uv_timer_t *timer) {
    run_step();
    uv_update_time(timer->loop);
    int64_t wait = (int64_t)(srv.start + (srv.step + 1) * STEP_NS - now_ns());
    uv_timer_start(timer, on_uv_timer, wait > 0 ? ((uint64_t)wait + 999999) / 1000000 : 1, 0);
}

static int run_server(void) {
    uv_loop_t *loop = uv_default_loop();
    srv.players = calloc(opt.clients, sizeof *srv.players);
    if (!srv.players) die("calloc");
    srv.host = make_host(opt.port, opt.clients);
    enet_socket_set_option(srv.host->socket, ENET_SOCKOPT_RCVBUF, (int)opt.rcvbuf);
    srv.start = now_ns();
    uv_timer_t timer;
    uv_poll_t timer_poll;
    if (opt.uv_timer) {
        uv_timer_init(loop, &timer);
        uv_timer_start(&timer, on_uv_timer, STEP_NS / 1000000, 0);
    } else {
        struct itimerspec when = {to_timespec(STEP_NS), to_timespec(srv.start + STEP_NS)};
        srv.timer_fd = timerfd_create(CLOCK_MONOTONIC, TFD_NONBLOCK);
        if (timerfd_settime(srv.timer_fd, TFD_TIMER_ABSTIME, &when, NULL)) die("timerfd");
        uv_poll_init(loop, &timer_poll, srv.timer_fd);
        uv_poll_start(&timer_poll, UV_READABLE, on_timerfd);
    }
    return uv_run(loop, UV_RUN_DEFAULT);
}

typedef struct {
    ENetHost *host;
    ENetPeer *peer;
    Input in;
} Client;

static void client_turn(Client *client) {
    ENetAddress server = loopback(opt.port);
    client->in.inputs_sent++;
    if (!client->peer) client->peer = enet_host_connect(client->host, &server, 2, 0);
    if (client->peer->state == ENET_PEER_STATE_CONNECTED)
        send_unreliably(client->peer, &client->in, sizeof client->in);
    enet_host_service(client->host, NULL, 0);
    for (ENetEvent event; enet_host_check_events(client->host, &event) > 0;) {
        if (event.type != ENET_EVENT_TYPE_RECEIVE) continue;
        client->in.snapshots_received++;
        enet_packet_destroy(event.packet);
    }
}

/* Each client has its own socket, and their sends are spread evenly over the input interval. */
static int run_clients(void) {
    const uint32_t count = opt.clients;
    if (count == 0) return 0;
    Client *clients = calloc(count, sizeof *clients);
    if (!clients) die("calloc");
    for (uint32_t i = 0; i < count; i++) clients[i] = (Client){make_host(0, 1), .in.id = i};
    uint64_t start = now_ns(), per_second = (uint64_t)count * SEND_HZ;
    for (uint64_t turn = 0, now; (now = now_ns()) - start <= opt.life_s * NS; turn++) {
        uint64_t due = start + turn * NS / per_second, id = turn % count;
        if (due > now) {
            struct timespec t = to_timespec(due > now + 200000 ? due : now + 200000);
            clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &t, NULL);
        }
        if (id <= turn / count * JOINING_A_ROUND) client_turn(&clients[id]);
    }
    free(clients);
    return 0;
}

static bool parse_flags(int argc, char **argv) {
    static const char letters[] = "npBwdL";
    uint32_t *const values[] = {&opt.clients, &opt.port,      &opt.rcvbuf,
                                &opt.warm_s,  &opt.measure_s, &opt.life_s};
    for (int letter; (letter = getopt(argc, argv, "n:p:B:w:d:L:U")) != -1;) {
        const char *at = strchr(letters, letter);
        if (at) *values[at - letters] = (uint32_t)strtoul(optarg, NULL, 10);
        opt.uv_timer |= letter == 'U';
        if (at ? *values[at - letters] == 0 : letter != 'U') return false;
    }
    return true;
}

int main(int argc, char **argv) {
    if (enet_initialize()) die("enet_initialize");
    if (argc > 1 && parse_flags(argc - 1, argv + 1)) {
        if (!strcmp(argv[1], "server")) return run_server();
        if (!strcmp(argv[1], "client")) return run_clients();
    }
    fputs(usage, stderr);
    return 2;
}
