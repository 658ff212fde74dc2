// Shots go through in groups: while one group is drawn, shot after shot, the files of the group
// before are encoded side by side. So an encoder that works on one thread holds nothing up.
#include "render/shoot.h"

#include <stdlib.h>

#include "render/files.h"

#define FILES_OF_A_SHOT (1 + BURNISH_PASS_COUNT)
#define GROUP_BYTES ((size_t)128 << 20) // A group stays under this, unless one shot is larger.
#define PASS_BYTES ((size_t)512 << 20)  // Past this, a shot's passes take turns in one image.
#define NO_FRAME (-1)

typedef struct plate {
    size_t shot;
    burnish_image image, passes[BURNISH_PASS_COUNT]; // Made when first needed, and used again.
} plate;

typedef struct group {
    plate *plates;
    size_t count;
} group;

typedef struct shooting {
    const studio *set;
    const subject *subject;
    size_t next_shot, group_size;
    group drawing, saving;
    int posed_frame;
    burnish_shadows *shadows;       // Of that pose.
    const burnish_image *in_flight; // What the GPU is still drawing.
    burnish_image shared_pass;      // For passes that take turns.
} shooting;

static size_t image_bytes(const studio *set, burnish_pixel_format format)
{
    image_size size = set->settings->picture.size;
    return (format == BURNISH_PIXELS_RGBA8 ? 4 : 4 * sizeof(float)) * size.width * size.height;
}

static size_t pass_bytes(const studio *set)
{
    size_t bytes = 0;
    for (int pass = 0; pass < BURNISH_PASS_COUNT; pass++)
        bytes += set->settings->passes[pass] ? image_bytes(set, BURNISH_PIXELS_RGBA32F) : 0;
    return bytes;
}

static size_t choose_group_size(const studio *set, int threads, size_t shot_count)
{
    size_t fitting = GROUP_BYTES / (image_bytes(set, set->names.format) + pass_bytes(set));
    return MAX(MIN(MIN((size_t)threads, shot_count), fitting), 1);
}

static burnish_status collect(shooting *work, burnish_error *error)
{
    const burnish_image *image = work->in_flight;
    work->in_flight = NULL;
    return image ? burnish_gpu_collect(work->set->gpu, image, error) : BURNISH_OK;
}

static burnish_status take_pose(shooting *work, int frame, burnish_error *error)
{
    const studio *set = work->set;
    const burnish_scene *scene = work->subject->staged.scene;
    bool is_first = work->posed_frame == NO_FRAME;
    if (frame == work->posed_frame)
        return BURNISH_OK;
    work->posed_frame = frame;
    burnish_shadows_destroy(work->shadows);
    work->shadows = NULL;
    TRY(subject_pose(set, work->subject, frame, error));
    if (set->gpu)
        TRY(is_first ? burnish_gpu_set_scene(set->gpu, scene, error)
                     : burnish_gpu_update_pose(set->gpu, error));
    const double *lowest = work->subject->shots.frame_count > 1 ? &work->subject->lower[1] : NULL;
    return prepare_shadows(set->context, &set->settings->picture, scene, set->ibl, lowest,
                           &work->shadows, error);
}

static burnish_status make_room(const studio *set, burnish_pixel_format format,
                                burnish_image *image, burnish_error *error)
{
    image_size size = set->settings->picture.size;
    return image->pixels ? BURNISH_OK
                         : burnish_image_create(size.width, size.height, format, image, error);
}

static void turn_to_z_up(const burnish_image *normals)
{
    float(*pixels)[4] = normals->pixels;
    for (size_t i = 0; i < (size_t)normals->width * normals->height; i++) {
        float y = pixels[i][1];
        pixels[i][1] = 0 - pixels[i][2];
        pixels[i][2] = y;
    }
}

static burnish_status save_image(const shooting *work, size_t shot, int pass,
                                 const burnish_image *image, burnish_error *error)
{
    char path[PATH_MAX];
    image_key key = key_of(&work->subject->shots, shot);
    TRY(status_of(name_image(&work->set->names, key, pass, path, error)));
    return burnish_image_save(work->set->context, image, path, error);
}

static burnish_status fill_passes(const shooting *work, const burnish_camera *camera,
                                  const burnish_image targets[BURNISH_PASS_COUNT],
                                  burnish_error *error)
{
    const studio *set = work->set;
    TRY(set->gpu ? burnish_gpu_render_passes(set->gpu, camera, targets, error)
                 : burnish_render_passes(set->context, work->subject->staged.scene, camera, targets,
                                         error));
    if (set->settings->world_up == BURNISH_WORLD_UP_Z)
        turn_to_z_up(&targets[BURNISH_PASS_NORMAL]);
    return BURNISH_OK;
}

static burnish_status draw_and_save_pass(shooting *work, const burnish_camera *camera, size_t shot,
                                         int pass, burnish_error *error)
{
    TRY(make_room(work->set, BURNISH_PIXELS_RGBA32F, &work->shared_pass, error));
    burnish_image targets[BURNISH_PASS_COUNT] = {0};
    targets[pass] = work->shared_pass;
    TRY(fill_passes(work, camera, targets, error));
    return save_image(work, shot, pass, &work->shared_pass, error);
}

static burnish_status draw_passes(shooting *work, const burnish_camera *camera, plate *out,
                                  burnish_error *error)
{
    const studio *set = work->set;
    const size_t bytes = pass_bytes(set);
    const bool takes_turns = bytes > PASS_BYTES;
    for (int pass = 0; pass < BURNISH_PASS_COUNT; pass++)
        if (set->settings->passes[pass])
            TRY(takes_turns ? draw_and_save_pass(work, camera, out->shot, pass, error)
                            : make_room(set, BURNISH_PIXELS_RGBA32F, &out->passes[pass], error));
    return bytes && !takes_turns ? fill_passes(work, camera, out->passes, error) : BURNISH_OK;
}

static burnish_status draw_plate(shooting *work, plate *out, burnish_error *error)
{
    const studio *set = work->set;
    TRY(collect(work, error));
    TRY(take_pose(work, key_of(&work->subject->shots, out->shot).frame, error));
    TRY(make_room(set, set->names.format, &out->image, error));
    burnish_render_desc desc = describe_render(&set->settings->picture, set->ibl);
    desc.camera = camera_of(set, work->subject, out->shot);
    desc.shadows = work->shadows;
    TRY(set->gpu
            ? burnish_gpu_submit(set->gpu, &desc, &out->image, error)
            : burnish_render(set->context, work->subject->staged.scene, &desc, &out->image, error));
    work->in_flight = set->gpu ? &out->image : NULL;
    return draw_passes(work, &desc.camera, out, error);
}

static burnish_status draw_group(shooting *work, burnish_error *error)
{
    for (size_t i = 0; i < work->drawing.count; i++)
        TRY(draw_plate(work, &work->drawing.plates[i], error));
    return BURNISH_OK;
}

static burnish_status save_file(const shooting *work, size_t index, burnish_error *error)
{
    const plate *drawn = &work->saving.plates[index / FILES_OF_A_SHOT];
    int pass = NO_PASS + (int)(index % FILES_OF_A_SHOT);
    const burnish_image *image = pass == NO_PASS ? &drawn->image : &drawn->passes[pass];
    return image->pixels ? save_image(work, drawn->shot, pass, image, error) : BURNISH_OK;
}

static burnish_status run_step_job(void *user, size_t index, burnish_error *error)
{
    shooting *work = user;
    if (index > 0)
        return save_file(work, index - 1, error);
    return work->set->gpu ? BURNISH_OK : draw_group(work, error);
}

// A GPU takes its orders from this thread, and draws the group's last shot during the saving.
static burnish_status run_step(shooting *work, burnish_error *error)
{
    burnish_status status = work->set->gpu ? draw_group(work, error) : BURNISH_OK;
    if (status == BURNISH_OK)
        status = burnish_context_run(work->set->context, 1 + work->saving.count * FILES_OF_A_SHOT,
                                     run_step_job, work, error);
    burnish_status collected = collect(work, status == BURNISH_OK ? error : NULL);
    return status == BURNISH_OK ? collected : status;
}

// What was drawn is now to be saved. False when nothing is left to do.
static bool advance(shooting *work)
{
    const shot_list *shots = &work->subject->shots;
    group next = {work->saving.plates, 0};
    for (; next.count < work->group_size && work->next_shot < count_shots(shots); work->next_shot++)
        if (!is_shot_finished(work->set, shots, work->next_shot))
            next.plates[next.count++].shot = work->next_shot;
    work->saving = work->drawing;
    work->drawing = next;
    return work->drawing.count || work->saving.count;
}

burnish_status shoot(const studio *set, const subject *loaded, int threads, bool shows_progress,
                     size_t *written, burnish_error *error)
{
    size_t count = count_shots(&loaded->shots), size = choose_group_size(set, threads, count);
    plate *plates = calloc(2 * size, sizeof *plates);
    if (!plates)
        return status_of(refuse(error, "out of memory"));
    shooting work = {set,
                     loaded,
                     .group_size = size,
                     .drawing.plates = plates,
                     .saving.plates = plates + size,
                     .posed_frame = NO_FRAME};
    burnish_status status = BURNISH_OK;
    while (status == BURNISH_OK && advance(&work)) {
        status = run_step(&work, error);
        *written += status == BURNISH_OK ? work.saving.count : 0;
        if (shows_progress)
            show_count("images", work.next_shot - work.drawing.count, count);
    }
    if (set->gpu)
        burnish_gpu_set_scene(set->gpu, NULL, NULL);
    burnish_shadows_destroy(work.shadows);
    burnish_image_destroy(&work.shared_pass);
    for (plate *each = plates; each < plates + 2 * size; each++) {
        burnish_image_destroy(&each->image);
        for (int pass = 0; pass < BURNISH_PASS_COUNT; pass++)
            burnish_image_destroy(&each->passes[pass]);
    }
    free(plates);
    return status == BURNISH_OK && set->settings->transforms ? save_transforms(set, loaded, error)
                                                             : status;
}
