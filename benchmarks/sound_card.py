"""A virtual sound card that real PortAudio can open: a private PulseAudio whose microphones hear its loudspeaker."""

import os
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

# The order in which ALSA asks for channels. Any other would be remixed on the way.
_CHANNELS = ("front-left", "front-right", "rear-left", "rear-right", "front-center", "lfe", "aux0")


@dataclass(frozen=True)
class SoundCard:
    environment: dict[str, str]
    """Under it, PortAudio has the microphone `glasses` and the loudspeaker `earpiece`."""
    channel_map: str

    def play_command(self, path: Path) -> list[str]:
        return ["paplay", "--device=rig", f"--channel-map={self.channel_map}", str(path)]


@contextmanager
def virtual_sound_card(channels: int, rate: int) -> Iterator[SoundCard]:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "alsa.conf").write_text(
            'pcm.glasses { type pulse; device "rig.monitor"; hint { show on } }\n'
            'pcm.earpiece { type pulse; device "rig"; hint { show on } }\n'
        )
        card = SoundCard(
            {
                "PULSE_SERVER": f"unix:{folder}/socket",
                "ALSA_CONFIG_PATH": f"/usr/share/alsa/alsa.conf:{folder}/alsa.conf",
            },
            ",".join(_CHANNELS[:channels]),
        )
        command = [
            *("pulseaudio", "-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no", "--disable-shm=yes"),
            f"--load=module-null-sink sink_name=rig rate={rate} norewinds=1 "
            f"channels={channels} channel_map={card.channel_map}",
            f"--load=module-native-protocol-unix socket={folder}/socket auth-anonymous=1",
        ]
        private = os.environ | {"HOME": folder, "XDG_RUNTIME_DIR": folder}
        with subprocess.Popen(command, env=private, stderr=subprocess.DEVNULL) as daemon:
            try:
                while not Path(folder, "socket").exists():
                    if daemon.poll() is not None:
                        raise RuntimeError("PulseAudio did not start")
                    time.sleep(0.05)
                yield card
            finally:
                daemon.kill()
